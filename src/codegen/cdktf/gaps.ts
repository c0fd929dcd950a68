import { indexLines } from "../../hcl/lines";
import { memoize } from "../../model/cache";
import { type Location, sourceFileOf } from "../../model/locate";
import type { Module, SourceFile } from "../../model/types";

/** Something that an export leaves out, or that won't mean what it did. */
export interface Gap {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

const linesOf = memoize((file: SourceFile) => indexLines(file.text));

export function gapAt(module: Module, { file, span }: Location, message: string): Gap {
  const source = sourceFileOf(module, file);
  return { file, line: source ? linesOf(source).positionAt(span.start).line : 1, message };
}
