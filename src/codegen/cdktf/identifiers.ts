import { pascalCase } from "./names";
import type { Names } from "./print";
import { type Imported, type Statement, visit } from "./syntax";

const RESERVED =
  `app arguments await break case catch class const continue debugger default delete do else enum eval
  export exports extends false finally for function id if implements import in instanceof interface let module new
  null package private protected public require return scope static super switch this throw true try typeof
  undefined var void while with yield App Construct Infinity NaN Node Object`.split(/\s+/);

/** Names that say nothing about a block. */
const GENERIC = new Set(["this", "self", "_"]);

function wordsOf(text: string): string[] {
  const plain = text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z\d])([A-Z])/g, "$1_$2");
  return plain.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

function identifier(words: readonly string[]): string {
  const name = words
    .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join("");
  return /^[a-z]/.test(name) ? name : "";
}

/** Names for a construct, best first: `aws_subnet.public` is `publicSubnet`. */
function candidates(address: string): string[][] {
  const [first = "", ...rest] = address.split(".");
  const name = wordsOf(rest.at(-1) ?? "");
  if (first === "backend") return [["backend"]];
  if (first === "var") return [name, [...name, "variable"], ["variable"]];
  if (first === "local" || first === "output")
    return [first === "local" ? name : [], [...name, first], [first]];
  if (first === "module")
    return [
      [...name, "module"],
      ["called", "module"],
    ];
  if (first === "provider")
    return [rest.flatMap(wordsOf), [...rest.flatMap(wordsOf), "provider"], ["provider"]];
  const type = wordsOf(first === "data" ? (rest[0] ?? "") : first);
  const own = GENERIC.has(rest.at(-1) ?? "") ? [] : name;
  const noun = type.slice(type.length > 1 ? 1 : 0);
  const short = noun.slice(-2).filter((word) => !own.includes(word));
  const said = own.includes(noun.at(-1) ?? "");
  return [
    said ? own : [...own, ...short],
    [...own, ...(first === "data" ? [...short, "data"] : noun)],
    [...own, ...type],
    ["resource"],
  ];
}

function takeName(taken: Set<string>, options: readonly string[]): string {
  const usable = options.filter((option) => option !== "");
  let name = usable.find((option) => !taken.has(option));
  for (let suffix = 2; name === undefined || taken.has(name); suffix++) name = `${usable[0]}${suffix}`;
  taken.add(name);
  return name;
}

export interface Identifiers extends Names {
  /** The specifiers to import, by path under `.gen/providers`; `undefined` is the library. */
  readonly imports: ReadonlyMap<string | undefined, readonly string[]>;
}

/** Gives a name to exactly the constructs and classes that the statements mention. */
export function identifiersOf(statements: readonly Statement[], classes: readonly string[]): Identifiers {
  const mentioned = new Set<string>();
  const wanted = new Map<string, Imported>();
  const keyOf = ({ binding, name }: Imported): string => `${binding} ${name}`;
  for (const { value } of statements) {
    visit(value, (code) => {
      if (code.kind === "construct") mentioned.add(code.address);
      if (code.kind === "import" && (code.binding !== undefined || !classes.includes(code.name)))
        wanted.set(keyOf(code), code);
    });
  }
  const taken = new Set([...RESERVED, ...classes]);
  const imported = new Map<string, string>();
  const imports = new Map<string | undefined, string[]>();
  const libraryFirst = [...wanted.values()].sort(
    (a, b) => Number(a.binding !== undefined) - Number(b.binding !== undefined),
  );
  for (const each of libraryFirst) {
    const { binding, name } = each;
    const local =
      binding === undefined ? name : takeName(taken, [name, pascalCase(binding.split("/")[0] ?? "") + name]);
    taken.add(local);
    imported.set(keyOf(each), local);
    imports.set(binding, [...(imports.get(binding) ?? []), local === name ? name : `${name} as ${local}`]);
  }
  const constants = new Map<string, string>();
  for (const { declares } of statements) {
    if (declares !== undefined && mentioned.has(declares))
      constants.set(declares, takeName(taken, candidates(declares).map(identifier)));
  }
  return {
    imports,
    construct: (address) => constants.get(address),
    imported: (each) => imported.get(keyOf(each)) ?? each.name,
  };
}
