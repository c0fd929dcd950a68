import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../io/input-error";
import { MAX_PLAN_BYTES, megabytes } from "../io/limits";
import { requireWithinLimit } from "../io/plans/read";
import { causeOf } from "./folder/system-error";

/** A pipe has no size to check, so reading stops once it is past the limit. */
async function readPipe(name: string, stream: AsyncIterable<Buffer>): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_PLAN_BYTES)
      throw new InputError(
        `${name} is larger than ${megabytes(MAX_PLAN_BYTES)}, which is the limit for a plan or a state.`,
      );
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `-` is standard input, so that a plan needn't be written to disk. A relative path is looked for as `--var-file`'s is. */
export async function planBytes(name: string, dir: string): Promise<Uint8Array> {
  if (name === "-" || name === "/dev/stdin") return readPipe("Standard input", process.stdin);
  const path = [resolve(name), resolve(dir, name)].find((each) => existsSync(each)) ?? name;
  try {
    const stats = statSync(path);
    if (stats.isFIFO()) return await readPipe(name, createReadStream(path));
    if (!stats.isFile()) throw new InputError(`${name} is not a file.`);
    requireWithinLimit(name, stats.size);
    return readFileSync(path);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`Can't read ${name}: ${causeOf(error)}.`);
  }
}
