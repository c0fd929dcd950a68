import { quote } from "../../../src/hcl/print";
import type { BlockSchema, CtyType } from "../../../src/schema/types";
import { selfAndAncestors, type Member, type ProbedType } from "./members";

export type Value = string | number;

export const UNKNOWN = "var.unknown";

/** HCL for each argument to set. The text for a block is ignored: it is written with what is set inside it. */
export type Settings = ReadonlyMap<Member, string>;

/** What a required argument that is of no interest gets. */
export type Filler = "null" | "unknown" | "known";

export interface Configuration {
  readonly type: ProbedType;
  readonly settings: Settings;
  /** The lines between the braces. */
  readonly body: string;
  /** Settings for a `provider` block that this block alone uses. */
  readonly providerBody?: string;
  /** The member that starts on each line of the file, whose first line is the header. */
  readonly lines: ReadonlyMap<number, Member>;
}

function codeOf(type: CtyType, value: Value | undefined): string {
  if (type === "bool") return "true";
  if (typeof type === "string") {
    const known = value ?? (type === "number" ? 1 : "x");
    return typeof known === "number" ? String(known) : quote(known);
  }
  if (type[0] === "tuple") return `[${type[1].map((item) => codeOf(item, value)).join(", ")}]`;
  if (type[0] === "object")
    return `{ ${Object.keys(type[1])
      .map((name) => `${name} = null`)
      .join(", ")} }`;
  return type[0] === "map" ? `{ key = ${codeOf(type[1], value)} }` : `[${codeOf(type[1], value)}]`;
}

/** HCL that gives a member this value, as the only item if it is a collection; by default, any known value. */
export function valueCode(member: Member, value?: Value): string {
  return member.attribute && !member.body ? codeOf(member.attribute.type, value) : "";
}

function brackets(body: BlockSchema, name: string): readonly [open: string, close: string] {
  const nested = body.attributes.get(name)?.nested;
  if (!nested || nested.asBlocks) return [body.blocks.get(name)?.nesting === "map" ? '"key" {' : "{", "}"];
  if (nested.nesting === "map") return ["= { key = {", "} }"];
  return nested.nesting === "list" || nested.nesting === "set" ? ["= [{", "}]"] : ["= {", "}"];
}

/**
 * A block that sets these members, and whatever else Terraform itself requires. Those others are unknown,
 * which validators skip. But the older provider SDK skips a whole nested block for one unknown inside it,
 * so beside a nested setting they are `nestedFiller`.
 */
export function configure(
  type: ProbedType,
  settings: Settings,
  nestedFiller: Filler = "null",
): Configuration {
  const touched = new Set([...settings.keys()].flatMap(selfAndAncestors).map((member) => member.path));
  const text: string[] = [];
  const lines = new Map<number, Member>();

  const write = (body: BlockSchema, prefix: string, filler: Filler): void => {
    for (const name of [...body.attributes.keys(), ...body.blocks.keys()]) {
      const [attribute, block] = [body.attributes.get(name), body.blocks.get(name)];
      const isTouched = touched.has(prefix + name);
      if (!isTouched && !attribute?.required && !block?.minItems) continue;
      const member = type.members.get(prefix + name);
      if (member) lines.set(text.length + 2, member);
      const code = member && settings.get(member);
      const inner = block?.block ?? (isTouched && !code ? attribute?.nested?.block : undefined);
      if (!inner) {
        const known = codeOf(attribute?.type ?? "string", undefined);
        text.push(`${name} = ${code ?? { null: "null", unknown: UNKNOWN, known }[filler]}`);
        continue;
      }
      const [open, close] = brackets(body, name);
      for (let copy = 0; copy < Math.max(1, block?.minItems ?? 1); copy++) {
        text.push(`${name} ${open}`);
        write(inner, copy === 0 ? `${prefix}${name}.` : "-", isTouched ? nestedFiller : filler);
        text.push(close);
      }
    }
  };

  const root = type.members.get("")?.body;
  if (root) write(root, "", "unknown");
  return { type, settings, body: text.join("\n"), lines };
}

export function fileText({ type, body, providerBody }: Configuration, name: string): string {
  const header = `${type.kind} "${type.name}" "${name}"`;
  if (providerBody === undefined) return `${header} {\n${body}\n}\n`;
  const [provider] = type.name.split("_");
  const settings = `provider "${provider}" {\nalias = "${name}"\n${providerBody}\n}\n`;
  return `${header} {\n${body}\nprovider = ${provider}.${name}\n}\n${settings}`;
}
