import {
  type Configuration,
  isManaged,
  type Module,
  type Repetition,
  type Resource,
  type Term,
} from "./configurations";

export function addressOf({ type, name }: Resource): string {
  return `${type}.${name}`;
}

export function keysOf(repetition: Repetition): string[] {
  if (!repetition) return [""];
  return "count" in repetition
    ? Array.from({ length: repetition.count }, (_, i) => `[${i}]`)
    : repetition.keys.map((key) => `["${key}"]`);
}

function repetitionLines(repetition: Repetition): string[] {
  if (!repetition) return [];
  return [
    "count" in repetition
      ? `count = ${repetition.count}`
      : `for_each = toset(${JSON.stringify(repetition.keys)})`,
  ];
}

const NOT_STRINGS = new Set([
  "output",
  "input",
  "triggers",
  "outputs",
  "length",
  "byte_length",
  "result",
  "max",
]);

/** One instance's attribute, or those of all instances, as a string. */
function read(address: string, repetition: Repetition, attribute: string, style: number): string {
  const asText = (code: string): string => (NOT_STRINGS.has(attribute) ? `jsonencode(${code})` : code);
  const [first] = keysOf(repetition);
  if (!repetition || (style === 0 && first !== undefined)) return asText(`${address}${first}.${attribute}`);
  if (style === 1)
    return `jsonencode(${"count" in repetition ? address : `values(${address})`}[*].${attribute})`;
  return `join(",", [for each_one in ${address} : ${asText(`each_one.${attribute}`)}])`;
}

class ModulePrinter {
  private readonly locals = new Map<string, string>();

  constructor(private readonly module: Module) {}

  term(term: Term, repetition: Repetition): string {
    switch (term.kind) {
      case "text":
        return JSON.stringify(term.text);
      case "key":
        return !repetition ? '"single"' : "count" in repetition ? "tostring(count.index)" : "each.key";
      case "input":
        return "var.text";
      case "attribute": {
        const { target, attribute, style } = term;
        return this.module.resources.includes(target)
          ? read(addressOf(target), target.repetition, attribute, style)
          : '"gone"';
      }
      case "output":
        return read(`module.${term.call.name}`, term.call.repetition, "text", term.style);
      case "local":
        this.locals.set(term.name, this.term(term.inner, undefined));
        return `local.${term.name}`;
      case "form":
        return term.pattern.replace(/\$([01])/g, (_, i: string) =>
          this.term(term.parts[Number(i)] as Term, repetition),
        );
    }
  }

  private resource(resource: Resource): string {
    const { type, name, repetition, ignored, dependsOn } = resource;
    const exists = (other: Resource): boolean => this.module.resources.includes(other);
    const triggers = resource.triggers.flatMap(({ target, attribute }) => {
      const [first] = keysOf(target.repetition);
      if (!exists(target) || first === undefined) return [];
      return addressOf(target) + (attribute === undefined ? "" : `${first}.${attribute}`);
    });
    const lifecycle = [
      ...(ignored.length > 0
        ? [`ignore_changes = ${ignored === "all" ? ignored : `[${ignored.join(", ")}]`}`]
        : []),
      ...(triggers.length > 0 ? [`replace_triggered_by = [${triggers.join(", ")}]`] : []),
      ...(resource.createBeforeDestroy ? ["create_before_destroy = true"] : []),
    ];
    return [
      isManaged(resource)
        ? `resource "${type}" "${name}" {`
        : `data "${type.slice("data.".length)}" "${name}" {`,
      ...repetitionLines(repetition),
      ...[...resource.arguments].map(
        ([argument, value]) =>
          `${argument} = ${typeof value === "string" ? value : this.term(value, repetition)}`,
      ),
      ...(dependsOn && exists(dependsOn) ? [`depends_on = [${addressOf(dependsOn)}]`] : []),
      ...(lifecycle.length > 0 && isManaged(resource) ? ["lifecycle {", ...lifecycle, "}"] : []),
      "}",
    ].join("\n");
  }

  text(others: readonly string[]): string {
    const blocks = this.module.resources.map((resource) => this.resource(resource));
    const locals = [...this.locals].map(([name, value]) => `locals { ${name} = ${value} }`);
    const variables = 'variable "text" { default = "given" }\nvariable "on" { default = true }';
    return `${[variables, ...blocks, ...others, ...locals, ...this.module.extras].join("\n")}\n`;
  }
}

/** A root that calls each configuration by its name. */
export function rootFiles(texts: ReadonlyMap<string, Printed>): Map<string, string> {
  const root = [...texts].map(
    ([name, { imports }]) =>
      `module "${name}" { source = "./${name}" }\n${imports.replaceAll("$", `module.${name}`)}`,
  );
  return new Map([
    ["main.tf", root.join("")],
    ...[...texts].flatMap(([name, { top, child }]) => [
      [`${name}/main.tf`, top] as const,
      [`${name}/child/main.tf`, child] as const,
    ]),
  ]);
}

export interface Printed {
  readonly top: string;
  readonly child: string;
  readonly imports: string;
}

export function print({ top, child, calls, output, imports }: Configuration): Printed {
  const [outer, inner] = [new ModulePrinter(top), new ModulePrinter(child)];
  const callBlocks = calls.map(({ name, repetition, input }) =>
    [
      `module "${name}" {`,
      'source = "./child"',
      ...repetitionLines(repetition),
      `text = ${outer.term(input, repetition)}`,
      "}",
    ].join("\n"),
  );
  return {
    top: outer.text(callBlocks),
    child: inner.text([`output "text" { value = ${inner.term(output, undefined)} }`]),
    imports: imports.join(""),
  };
}
