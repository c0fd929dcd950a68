import { bindingsOf } from "../../codegen/cdktf/names";
import { messageOf } from "../../io/input-error";
import { checkSchemaSize, readSchemaFile, type ParsedSchemaFile } from "../../io/user-schemas/read";
import { compress } from "../../schema/pack/write";
import { RECORD_FORMAT, type SchemaRecord } from "../schema-store/records";
import type { Progress } from "../schema-store/status";

export interface ReadRequest {
  readonly file: Blob;
  readonly name: string;
  readonly bundledSources: readonly string[];
  readonly installed: ReadonlyMap<string, string> | undefined;
}

export interface ReadResult extends Omit<ParsedSchemaFile, "providers"> {
  readonly records: readonly SchemaRecord[];
}

export type ReadReply =
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "refused"; readonly reason: string }
  | { readonly kind: "done"; readonly result: ReadResult };

function reply(message: ReadReply): void {
  postMessage(message);
}

async function read({ file, name, bundledSources, installed }: ReadRequest): Promise<ReadResult> {
  checkSchemaSize(name, file.size);
  const { providers, ...rest } = readSchemaFile(name, new Uint8Array(await file.arrayBuffer()), {
    bundledSources,
    installed,
    nameBindings: bindingsOf,
    onProgress: (source, share) =>
      reply({ kind: "progress", progress: { text: `Preparing ${source}…`, share } }),
  });
  const records = providers.map(
    ({ texts, ...provider }): SchemaRecord => ({
      ...provider,
      format: RECORD_FORMAT,
      fileName: name,
      files: new Map([...texts].map(([path, text]) => [path, compress(text)])),
    }),
  );
  return { ...rest, records };
}

addEventListener("message", ({ data }: MessageEvent<ReadRequest>) => {
  read(data).then(
    (result) => reply({ kind: "done", result }),
    (error: unknown) => reply({ kind: "refused", reason: messageOf(error) }),
  );
});
