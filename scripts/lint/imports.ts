import { posix } from "node:path";
import { parseSync } from "vite";
import type { Import } from "./folders";

/** What a source file imports from the rest of `src`: statically, lazily, as a type, or to export it again. */
export function importsOf(from: string, text: string): Import[] {
  const { staticImports, staticExports, dynamicImports } = parseSync(from, text).module;
  const specifiers = [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap((entry) => entry.moduleRequest?.value ?? [])),
    ...dynamicImports.map(({ moduleRequest }) => text.slice(moduleRequest.start + 1, moduleRequest.end - 1)),
  ];
  return specifiers
    .filter((specifier) => specifier.startsWith("."))
    .map((specifier) => ({ from, to: posix.join(posix.dirname(from), specifier) }))
    .filter(({ to }) => !to.startsWith("../"));
}
