/** Random configurations of providers that need no cloud. Each is a module that calls another, so that many fit in one root. */
import type { Random } from "../../sweep/random";

export type Repetition = { readonly count: number } | { readonly keys: readonly string[] } | undefined;

/** Every term gives a string. References hold their targets, so that they follow renames. */
export type Term =
  | { kind: "text"; text: string }
  | { kind: "key" | "input" }
  | { kind: "attribute"; target: Resource; attribute: string; style: number }
  | { kind: "output"; call: Call; style: number }
  | { kind: "local"; name: string; inner: Term }
  /** `pattern` has `$0` and `$1` where its parts go. */
  | { kind: "form"; pattern: string; parts: Term[] };

export interface Resource {
  readonly type: string;
  name: string;
  repetition: Repetition;
  /** HCL as it is, or a term. */
  readonly arguments: Map<string, string | Term>;
  ignored: string[] | "all";
  triggers: { readonly target: Resource; readonly attribute: string | undefined }[];
  dependsOn: Resource | undefined;
  createBeforeDestroy: boolean;
}

export interface Call {
  name: string;
  repetition: Repetition;
  input: Term;
}

export interface Module {
  /** Each refers only to those before it. */
  readonly resources: Resource[];
  /** `moved` and `removed` blocks. */
  readonly extras: string[];
}

export interface Configuration {
  /** Its first resources feed the calls, and the others may read their output. */
  readonly top: Module;
  readonly calls: Call[];
  readonly child: Module;
  output: Term;
  /** With `$` for the address of the whole configuration, since only a root may have them. */
  readonly imports: string[];
}

interface Kind {
  /** With the pattern that each wraps its term in. */
  readonly terms: Readonly<Record<string, readonly string[]>>;
  /** Those that may be left out have `""` among their choices. */
  readonly choices: Readonly<Record<string, readonly string[]>>;
  readonly required?: readonly string[];
  readonly attributes: readonly string[];
}

const MAP = ["{ a = $0 }", '{ a = $0, b = "b" }'];
const TEXT = ["$0"];

const KINDS: Readonly<Record<string, Kind>> = {
  terraform_data: {
    terms: { input: ["$0", "$0", "[$0]", ...MAP], triggers_replace: ["$0", "[$0]"] },
    choices: {},
    attributes: ["id", "output", "input"],
  },
  null_resource: { terms: { triggers: MAP }, choices: {}, attributes: ["id", "triggers"] },
  random_pet: {
    terms: { prefix: TEXT, keepers: MAP },
    choices: { length: ["", "2", "3"], separator: ["", '"-"', '"_"'] },
    attributes: ["id", "length"],
  },
  random_id: {
    terms: { keepers: MAP },
    choices: { byte_length: ["4", "8"] },
    attributes: ["hex", "id", "byte_length"],
  },
  random_integer: {
    terms: { keepers: MAP },
    choices: { min: ["1", "2"], max: ["90000", "99999"] },
    attributes: ["result", "max"],
  },
  random_string: {
    terms: { keepers: MAP },
    choices: { length: ["8", "12"], special: ["", "true", "false"], upper: ["", "false"] },
    attributes: ["result", "length"],
  },
  local_file: {
    terms: { content: TEXT },
    required: ["content"],
    choices: { filename: ['"out/a.txt"', '"out/b.txt"'], file_permission: ["", '"0777"', '"0644"'] },
    attributes: ["content_md5", "content", "filename"],
  },
  time_static: { terms: { triggers: MAP }, choices: {}, attributes: ["rfc3339"] },
  time_sleep: {
    terms: { triggers: MAP },
    choices: { create_duration: ['"0s"', '"1ms"'] },
    attributes: ["id", "create_duration"],
  },
  tls_private_key: {
    terms: {},
    choices: { algorithm: ['"ED25519"', '"ECDSA"'], ecdsa_curve: ["", '"P256"'] },
    attributes: ["public_key_pem", "private_key_pem", "algorithm"],
  },
  "data.null_data_source": {
    terms: { inputs: MAP },
    required: ["inputs"],
    choices: {},
    attributes: ["outputs"],
  },
};

const TYPES = [...Object.keys(KINDS), "terraform_data", "terraform_data", "terraform_data", "null_resource"];

const PATTERNS = [
  '"${$0}-x"',
  '"p-${$0}"',
  '"${$0}/${$1}"',
  "upper($0)",
  "md5($0)",
  'format("%s.%s", $0, $1)',
  'join("+", [$0, $1])',
  "jsonencode({ v = $0 })",
  "(var.on ? $0 : $1)",
  "merge({ v = $0 }, { w = $1 }).v",
  "element([$0, $1], 1)",
  'try($0, "none")',
  'lookup({ v = $0, w = $1 }, "v")',
  'join(",", [for s in [$0, $1] : lower(s)])',
];

export interface Reach {
  readonly resources: readonly Resource[];
  readonly calls: readonly Call[];
}

export function one<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.below(items.length)] as Item;
}

export function randomText(random: Random): Term {
  return { kind: "text", text: `t${random.below(1000)}` };
}

export function randomTerm(random: Random, reach: Reach, depth = 0): Term {
  const roll = random.below(12);
  const [target, call] = [random.pick(reach.resources), random.pick(reach.calls)];
  const style = random.below(3);
  if (roll < 3 && depth < 2) {
    const pattern = one(random, PATTERNS);
    return {
      kind: "form",
      pattern,
      parts: ["$0", "$1"]
        .filter((gap) => pattern.includes(gap))
        .map(() => randomTerm(random, reach, depth + 1)),
    };
  }
  if (roll < 7 && target)
    return { kind: "attribute", target, attribute: one(random, kindOf(target).attributes), style };
  if (roll === 7 && call) return { kind: "output", call, style };
  if (roll === 8 || roll === 9) return { kind: roll === 8 ? "key" : "input" };
  return randomText(random);
}

function kindOf({ type }: Pick<Resource, "type">): Kind {
  return KINDS[type] as Kind;
}

export function isManaged({ type }: Resource): boolean {
  return !type.startsWith("data.");
}

export function randomRepetition(random: Random): Repetition {
  return one<Repetition>(random, [
    undefined,
    undefined,
    undefined,
    { count: 1 },
    { count: 2 },
    { keys: ["a", "b"] },
    { keys: ["b"] },
  ]);
}

export function randomArgument(random: Random, resource: Resource, name: string, reach: Reach): void {
  const { terms, choices, required } = kindOf(resource);
  const patterns = terms[name];
  const isLeftOut = patterns && !required?.includes(name) && random.below(3) === 0;
  const value = patterns
    ? { kind: "form" as const, pattern: one(random, patterns), parts: [randomTerm(random, reach)] }
    : one(random, choices[name] ?? [""]);
  if (isLeftOut || value === "") resource.arguments.delete(name);
  else resource.arguments.set(name, value);
}

export function argumentNames(resource: Pick<Resource, "type">): string[] {
  return Object.keys({ ...kindOf(resource).terms, ...kindOf(resource).choices });
}

export function randomResource(
  random: Random,
  name: string,
  reach: Reach,
  type = one(random, TYPES),
): Resource {
  const trigger = random.pick(reach.resources.filter(isManaged));
  const resource: Resource = {
    type,
    name,
    repetition: randomRepetition(random),
    arguments: new Map(),
    ignored:
      random.below(7) > 0 ? [] : random.below(4) === 0 ? "all" : [one(random, argumentNames({ type }))],
    triggers:
      trigger && random.below(6) === 0
        ? [{ target: trigger, attribute: one(random, [undefined, ...kindOf(trigger).attributes]) }]
        : [],
    dependsOn: random.below(8) === 0 ? random.pick(reach.resources) : undefined,
    createBeforeDestroy: random.below(8) === 0,
  };
  for (const argument of argumentNames(resource)) randomArgument(random, resource, argument, reach);
  return resource;
}

export function randomConfiguration(random: Random): Configuration {
  const [top, child]: [Resource[], Resource[]] = [[], []];
  const early = 2;
  for (let i = 0; i < early; i++) top.push(randomResource(random, `r${i}`, { resources: top, calls: [] }));
  const calls = [
    {
      name: "m",
      repetition: randomRepetition(random),
      input: randomTerm(random, { resources: top, calls: [] }),
    },
  ];
  for (let i = 0; i < 2; i++) child.push(randomResource(random, `c${i}`, { resources: child, calls: [] }));
  for (let i = early; i < early + 2; i++)
    top.push(randomResource(random, `r${i}`, { resources: top, calls }));
  const output = randomTerm(random, { resources: child, calls: [] });
  return {
    top: { resources: top, extras: [] },
    calls,
    child: { resources: child, extras: [] },
    output,
    imports: [],
  };
}
