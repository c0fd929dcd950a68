// Reads the type declarations of a Pulumi package. They are generated, one member a line, so patterns
// suffice where a TypeScript parser would take many times as long.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Property {
  readonly comment: string;
  /** The interfaces that its type names, such as `inputs.ec2.InstanceRootBlockDevice`. */
  readonly references: readonly string[];
}

export type Properties = ReadonlyMap<string, Property>;

/** A resource's class, or a data source's function. */
export interface Declaration {
  readonly kind: "resource" | "data";
  /** Empty for what the package itself exports. */
  readonly module: string;
  /** `Instance` or `getAmi`. */
  readonly name: string;
  /** The comment's first paragraphs, up to its examples. */
  readonly introduction: string;
  readonly properties: Properties;
}

export interface Declarations {
  readonly types: readonly Declaration[];
  /** The members of the interfaces that a property names. Of two with one name, the first that is described counts. */
  membersOf(references: readonly string[]): Properties;
}

const MEMBER =
  /^ +(?:\/\*\*\n((?: +\*(?!\/).*\n)*) +\*\/\n +)?(?:readonly )?(\w+)\??: (.*(?:\n +\[key: .*)?)/gm;
const REFERENCE = /\b(?:in|out)puts\.[\w.]+/g;
const INTERFACE = /^export declare namespace (\w+) \{|^(export | {4})interface (\w+) \{/gm;

function uncommented(lines: string): string {
  return lines.replace(/^ *\* ?/gm, "");
}

function propertiesAt(text: string, start: number, indent: string): Properties {
  const properties = new Map<string, Property>();
  const body = text.slice(start, text.indexOf(`\n${indent}}`, start));
  for (const [, comment = "", name = "", type = ""] of body.matchAll(MEMBER))
    properties.set(name, { comment: uncommented(comment), references: type.match(REFERENCE) ?? [] });
  return properties;
}

function merged(all: readonly Properties[]): Properties {
  const [first, ...others] = all;
  if (first && others.length === 0) return first;
  const properties = new Map<string, Property>();
  for (const [name, { comment, references }] of all.flatMap((each) => [...each])) {
    const known = properties.get(name);
    properties.set(name, {
      comment: known?.comment || comment,
      references: [...(known?.references ?? []), ...references],
    });
  }
  return properties;
}

function declarationIn(file: string, module: string): Declaration | undefined {
  const text = readFileSync(file, "utf8");
  const header = /^export declare (?:class (\w+) extends pulumi\.CustomResource|function (get\w*)\()/m.exec(
    text,
  );
  const name = header?.[1] ?? header?.[2];
  if (!header || !name) return undefined;
  const before = text.slice(0, header.index);
  const comment = before.endsWith("*/\n") ? before.slice(before.lastIndexOf("\n/**\n") + 5, -4) : "";
  const kind = header[1] ? "resource" : "data";
  const own = name.replace(/^g/, "G");
  const starts = (kind === "resource" ? ["State"] : ["Args", "Result"])
    .map((suffix) => text.indexOf(`export interface ${own}${suffix} {`, header.index))
    .filter((start) => start >= 0);
  return {
    kind,
    module,
    name,
    introduction: uncommented(comment.split(/^ \* (?:#|```)/m, 1)[0] ?? ""),
    properties: merged(starts.map((start) => propertiesAt(text, start, ""))),
  };
}

/** Each interface of `types/input.d.ts` or `output.d.ts`, to be read when it is asked for. */
function sharedInterfaces(dir: string, side: "input" | "output"): [string, () => Properties][] {
  const text = readFileSync(join(dir, "types", `${side}.d.ts`), "utf8");
  let namespace = "";
  return [...text.matchAll(INTERFACE)].flatMap(({ 1: opened, 2: lead, 3: name, index }) => {
    namespace = opened ?? namespace;
    if (!name) return [];
    const [path, indent] = lead === "export " ? [name, ""] : [`${namespace}.${name}`, "    "];
    let properties: Properties | undefined;
    return [[`${side}s.${path}`, () => (properties ??= propertiesAt(text, index, indent))]];
  });
}

export function readDeclarations(dir: string): Declarations {
  const folders = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !["types", "node_modules"].includes(entry.name))
    .map(({ name }) => name);
  const types = ["", ...folders].flatMap((module) =>
    readdirSync(join(dir, module))
      .filter((file) => file.endsWith(".d.ts"))
      .flatMap((file) => declarationIn(join(dir, module, file), module) ?? []),
  );
  const interfaces = new Map([...sharedInterfaces(dir, "input"), ...sharedInterfaces(dir, "output")]);
  return {
    types,
    membersOf: (references) => merged(references.flatMap((name) => interfaces.get(name)?.() ?? [])),
  };
}
