import type { FileAnswer, FilesRequest } from "../../../io/file-protocol";
import type { GetEvent, Program } from "../../../io/module-protocol";
import { apiUrl, call, ConnectionError } from "./server-client";

export async function fetchPrograms(): Promise<Program[]> {
  return (await call(apiUrl("programs"))).json();
}

export async function fetchFiles(request: FilesRequest): Promise<FileAnswer[]> {
  return (await call(apiUrl("files"), request)).json();
}

/** Makes the server run `terraform get` or `tofu get`. It gives the program's error, if it fails. */
export async function runGet(
  dir: string,
  program: Program,
  signal: AbortSignal,
  onProgress: (line: string) => void,
): Promise<string | undefined> {
  const { body } = await call(apiUrl("modules", { dir, program }), {}, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader?.read().catch(() => undefined);
  let rest = "";
  for (let chunk = await read(); chunk?.value !== undefined; chunk = await read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const event of lines.map((line): GetEvent => JSON.parse(line))) {
      if (event.kind !== "progress") return event.kind === "failed" ? event.output : undefined;
      onProgress(event.line);
    }
  }
  throw new ConnectionError("stopped");
}
