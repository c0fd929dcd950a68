/** Writes a command's result to the file that `--out` names, or else to standard output. */
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../io/input-error";
import { fileKind, isStatePath } from "../terraform/file-kinds";
import { causeOf } from "./folder/system-error";

/** Refuses, before any work is done, a place that the result must not go. */
export function checkOut(out: string | undefined, format: string): void {
  if (out !== undefined && (fileKind(basename(out)) || isStatePath(basename(out))))
    throw new InputError(
      `--out ${out} is the name of a file that Terraform or Groundplan reads. Choose another.`,
    );
  if (out === undefined && format === "png" && process.stdout.isTTY)
    throw new InputError("A PNG can't be shown in the terminal. Name a file with --out.");
}

export function writeOutput(content: string | Uint8Array, out: string | undefined): void {
  if (out === undefined) return void process.stdout.write(content);
  try {
    writeFileSync(out, content);
  } catch (error) {
    throw new InputError(`Can't write --out ${out}: ${causeOf(error)}.`);
  }
}
