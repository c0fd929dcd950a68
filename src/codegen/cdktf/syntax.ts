/** The little of TypeScript that an export uses. User text enters only as strings, keys and comments. */
export type TsNode =
  | { readonly kind: "word"; readonly text: "this" | "true" | "false" | "null" | "undefined" | "app" }
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "string"; readonly value: string }
  | { readonly kind: "template"; readonly parts: readonly (string | TsNode)[] }
  /** Terraform code on several lines, which may be indented to match their place. */
  | { readonly kind: "lines"; readonly text: string }
  /** The `const` that holds the construct of a block. */
  | { readonly kind: "construct"; readonly address: string }
  | Imported
  | { readonly kind: "member"; readonly target: TsNode; readonly name: string }
  | { readonly kind: "call" | "new"; readonly callee: TsNode; readonly args: readonly TsNode[] }
  | { readonly kind: "array"; readonly items: readonly Element[] }
  | { readonly kind: "object"; readonly items: readonly Property[] };

export interface Imported {
  readonly kind: "import";
  /** A path under `.gen/providers`; nothing for the library, or for a class that `main.ts` declares. */
  readonly binding: string | undefined;
  readonly name: string;
}

/** Comments as they stood in the HCL, markers included. */
export interface AttachedComments {
  readonly above?: readonly string[] | undefined;
  readonly beside?: string | undefined;
}

export interface Element extends AttachedComments {
  readonly value: TsNode;
  /** Set where this stands for an argument that is a literal or a plain reference. */
  readonly plain?: "literal" | "reference" | undefined;
}

export interface Property extends Element {
  readonly key: string;
}

export interface Statement extends Element {
  /** The address of the block that it constructs. It gets a `const` if anything mentions it. */
  readonly declares?: string | undefined;
}

export const THIS: TsNode = { kind: "word", text: "this" };
export const NULL: TsNode = { kind: "word", text: "null" };
export const UNDEFINED: TsNode = { kind: "word", text: "undefined" };

export function string(value: string): TsNode {
  return { kind: "string", value };
}

export function boolean(value: boolean): TsNode {
  return { kind: "word", text: value ? "true" : "false" };
}

export function number(value: number): TsNode {
  return { kind: "number", value };
}

export function array(values: readonly TsNode[]): TsNode {
  return { kind: "array", items: values.map((value) => ({ value })) };
}

export function object(items: readonly Property[]): TsNode {
  return { kind: "object", items };
}

/** An object from names that we chose; a member without a value is left out. */
export function record(members: Readonly<Record<string, TsNode | undefined>>): TsNode {
  return object(Object.entries(members).flatMap(([key, value]) => (value ? [{ key, value }] : [])));
}

export function construct(address: string): TsNode {
  return { kind: "construct", address };
}

export function library(name: string): TsNode {
  return { kind: "import", binding: undefined, name };
}

export function member(target: TsNode, name: string): TsNode {
  return { kind: "member", target, name };
}

export function invoke(target: TsNode, method: string, ...args: TsNode[]): TsNode {
  return { kind: "call", callee: member(target, method), args };
}

export function instantiate(callee: TsNode, ...args: TsNode[]): TsNode {
  return { kind: "new", callee, args: [THIS, ...args] };
}

function childrenOf(code: TsNode): readonly TsNode[] {
  switch (code.kind) {
    case "template":
      return code.parts.filter((part) => typeof part !== "string");
    case "member":
      return [code.target];
    case "call":
    case "new":
      return [code.callee, ...code.args];
    case "array":
    case "object":
      return code.items.map((item) => item.value);
    default:
      return [];
  }
}

export function visit(code: TsNode, visitor: (code: TsNode) => void): void {
  visitor(code);
  for (const child of childrenOf(code)) visit(child, visitor);
}

export function contains(code: TsNode, test: (code: TsNode) => boolean): boolean {
  return test(code) || childrenOf(code).some((child) => contains(child, test));
}
