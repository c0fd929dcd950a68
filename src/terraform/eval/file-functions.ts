/** The functions that read files or render templates. Only a preview runs them. */
import picomatch from "picomatch/posix.js";
import { parseTemplateFile } from "../../hcl/parse";
import { textOf } from "../functions/define";
import { DIGESTS, decodeUtf8, toBase64 } from "../functions/encoding";
import { cleanPath } from "../functions/strings";
import { CHARACTERS_PER_ELEMENT, requireRoomForText } from "../values/budget";
import { giveUp, reject } from "../values/fault";
import { derivedFrom, NO_MARKS, withMarks } from "../values/marks";
import { bool, isMapping, set, string, UNKNOWN, unknown, type Value } from "../values/value";
import { type Binding, type FileSystem, type Scope } from "./scope";
import { evaluateTemplate } from "./template";

type FileFunction = (args: readonly Value[], files: FileSystem, scope: Scope) => Value;

function unavailable(result: Value, path: string): Value {
  return withMarks(result, { ...NO_MARKS, missing: [{ kind: "file", name: cleanPath(path) }] });
}

/** A function of one file's content. */
function ofContent(use: (bytes: Uint8Array, args: readonly Value[], scope: Scope) => Value): FileFunction {
  return (args, files, scope) => {
    const path = textOf(args[0] ?? UNKNOWN);
    const bytes = files.read(path);
    if (bytes === undefined) return unavailable(unknown("string"), path);
    if (bytes === "missing") reject(`there is no file ${cleanPath(path)}.`);
    scope.run.spend(bytes.length / CHARACTERS_PER_ELEMENT ** 2);
    return use(bytes, args, scope);
  };
}

function textIn(bytes: Uint8Array): string {
  requireRoomForText(bytes.length);
  return decodeUtf8(bytes) ?? reject("the file is not UTF-8 text. Use filebase64 for other files.");
}

function render(text: string, variables: Value, scope: Scope): Value {
  if (variables.kind === "unknown") giveUp();
  if (!isMapping(variables) && variables.kind !== "null") reject("the variables must be a map or an object.");
  scope.run.spend(text.length / CHARACTERS_PER_ELEMENT);
  const { parts, error } = parseTemplateFile(text);
  if (!parts) reject(`the template is not valid. ${error.detail}`);
  let bindings: Binding | undefined;
  for (const [name, value] of isMapping(variables) ? variables.entries : [])
    bindings = { name, value: withMarks(value, variables.marks), outer: bindings };
  return evaluateTemplate(parts, {
    ...scope,
    bindings,
    operands: undefined,
    resolve: (address) =>
      reject(`the template reads "${address.split(".")[0]}", which is not among its variables.`),
    preview: scope.preview && { ...scope.preview, invariants: undefined },
  });
}

const fileSet: FileFunction = ([dir = UNKNOWN, given = UNKNOWN], files) => {
  const pattern = cleanPath(textOf(given));
  const steps = pattern.split("/");
  const fixed = steps
    .slice(
      0,
      Math.max(
        0,
        steps.findIndex((step) => /[*?[{\\]/.test(step)),
      ),
    )
    .join("/");
  const depth = pattern.includes("**")
    ? Infinity
    : steps.length - (fixed === "" ? 0 : fixed.split("/").length);
  const folder = `${textOf(dir) || "."}/${fixed}`;
  const paths = files.list(folder, depth)?.map((path) => (fixed === "" ? path : `${fixed}/${path}`));
  if (!paths) return unavailable(unknown(["set", "string"]), folder);
  // Parentheses and bars are plain characters in Terraform's patterns.
  const matches = picomatch(pattern.replace(/[()|]/g, "\\$&"), {
    dot: true,
    nonegate: true,
    noextglob: true,
  });
  return set("string", paths.filter((path) => matches(path)).map(string));
};

export const FILE_FUNCTIONS: ReadonlyMap<string, FileFunction> = new Map<string, FileFunction>([
  ["file", ofContent((bytes) => string(textIn(bytes)))],
  [
    "filebase64",
    ofContent((bytes) => {
      requireRoomForText(bytes.length);
      return string(toBase64(bytes));
    }),
  ],
  ...Object.entries(DIGESTS).map(
    ([name, digest]) => [`file${name}`, ofContent((bytes) => string(digest(bytes)))] as const,
  ),
  [
    "fileexists",
    ([path = UNKNOWN], files) => {
      const bytes = files.read(textOf(path));
      return bytes === undefined ? unavailable(unknown("bool"), textOf(path)) : bool(bytes !== "missing");
    },
  ],
  ["fileset", fileSet],
  [
    "templatefile",
    ofContent((bytes, [, variables = UNKNOWN], scope) => render(textIn(bytes), variables, scope)),
  ],
  [
    "templatestring",
    ([text = UNKNOWN, variables = UNKNOWN], _, scope) => render(textOf(text), variables, scope),
  ],
  [
    "abspath",
    ([given = UNKNOWN], { cwd }) => {
      const path = textOf(given);
      if (path.startsWith("/")) return string(cleanPath(path));
      return derivedFrom(
        cwd.kind === "string" ? string(cleanPath(`${cwd.value}/${path}`)) : unknown("string"),
        [cwd],
      );
    },
  ],
  ["pathexpand", ([path = UNKNOWN]) => (textOf(path).startsWith("~") ? giveUp() : path)],
]);
