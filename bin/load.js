// Loads the built program with the bytecode that the build recorded for it. Compiling it at each start takes a
// fifth of a short run, and Node has a cache of its own only from version 22, and from the second run on.
// This folder is CommonJS because that spares starting Node's loader for ES modules.
const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const paths = require("node:path");
const { setFlagsFromString } = require("node:v8");
const { Script } = require("node:vm");
const { crc32 } = require("node:zlib");

// With inlining, V8's optimizer takes up to half of a command's CPU time, and the process ends before that pays.
setFlagsFromString("--no-turbo-inlining");

const MAIN = paths.join(__dirname, "../dist/cli/main.cjs");

const chunks = new Map();

// Of the source V8 checks only the length, so it would run the old code after a small patch.
const bytecodeFile = (path, bytes = readFileSync(path)) =>
  `${path}.${process.versions.v8}-${process.arch}-${crc32(bytes)}.bytecode`;

function loadChunk(path) {
  if (chunks.has(path)) return chunks.get(path).exports;
  const bytes = readFileSync(path);
  const source = `(function (exports, require, __filename) {${bytes.toString()}\n})`;
  const bytecode = bytecodeFile(path, bytes);
  // V8 checks the bytecode's flags, and compiles the source if they don't fit.
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const chunk = { exports: {}, script: new Script(source, { filename: path, cachedData }) };
  chunks.set(path, chunk);
  const load = (name) => {
    if (!name.startsWith("./")) return require(name);
    const other = paths.join(paths.dirname(path), name);
    // Most configurations call no function that needs one of these libraries. See `vite.cli.config.ts`.
    return name.startsWith("./on-use-")
      ? new Proxy({}, { get: (_, key) => loadChunk(other)[key] })
      : loadChunk(other);
  };
  chunk.script.runInThisContext()(chunk.exports, load, path);
  return chunk.exports;
}

/** Undefined if it has not been built. */
function loadProgram() {
  if (!existsSync(MAIN)) return undefined;
  if (existsSync(bytecodeFile(MAIN))) return loadChunk(MAIN);
  // Another version of Node built it, or it has been patched.
  require("node:module").enableCompileCache?.();
  return require(MAIN);
}

/** Records the bytecode of every function that `use` makes the program run. */
async function recordBytecode(use) {
  await use(loadChunk(MAIN));
  for (const [path, { script }] of chunks) writeFileSync(bytecodeFile(path), script.createCachedData());
}

module.exports = { loadProgram, recordBytecode };
