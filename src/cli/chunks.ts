import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { Script } from "node:vm";

// Loads the built program's CommonJS chunks as `require` would, but with the code that V8 compiled for
// them at build time. Compiling would be a seventh of a run of `validate`, and Node 20 keeps no such cache.

type Factory = (exports: object, require: (id: string) => unknown, file: string, dir: string) => void;

const loaded = new Map<string, { readonly script: Script; readonly exports: object }>();

const compiledFile = (file: string): string => `${file}.v8`;

/** Runs a chunk once, and gives its exports. V8 passes over code that another version of it compiled. */
export function loadChunk(file: string): object {
  const known = loaded.get(file);
  if (known) return known.exports;
  const source = `(function (exports, require, __filename, __dirname) {${readFileSync(file, "utf8")}\n})`;
  const cachedData = existsSync(compiledFile(file)) ? readFileSync(compiledFile(file)) : undefined;
  const chunk = { script: new Script(source, { filename: file, cachedData }), exports: {} };
  loaded.set(file, chunk);
  (chunk.script.runInThisContext() as Factory)(
    chunk.exports,
    (id) => requireFrom(file, id),
    file,
    dirname(file),
  );
  return chunk.exports;
}

function requireFrom(importer: string, id: string): unknown {
  return id.startsWith(".") ? loadChunk(resolve(dirname(importer), id)) : createRequire(importer)(id);
}

/** @public For the build. V8 compiles a function at its first call, so this is for the end of a typical run. */
export function saveCompiledCode(): void {
  for (const [file, { script }] of loaded) writeFileSync(compiledFile(file), script.createCachedData());
}
