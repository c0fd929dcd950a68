import type { Shape } from "./shapes";
import { invoke, library, type TsNode } from "./syntax";

/** The TypeScript types that can carry a Terraform expression. `resolvable` is `IResolvable`. */
export type CdktfTokenType =
  | "string"
  | "number"
  | "resolvable"
  | "string[]"
  | "number[]"
  | "string map"
  | "number map"
  | "boolean map"
  | "any map"
  | "any";

export interface TypedNode {
  readonly code: TsNode;
  /** Nothing for a value that needs a conversion to pass as any of them. */
  readonly type: CdktfTokenType | undefined;
}

const CONVERSIONS: Readonly<Record<Exclude<CdktfTokenType, "any">, string>> = {
  string: "asString",
  number: "asNumber",
  resolvable: "asAny",
  "string[]": "asList",
  "number[]": "asNumberList",
  "string map": "asStringMap",
  "number map": "asNumberMap",
  "boolean map": "asBooleanMap",
  "any map": "asAnyMap",
};

export const NULL_TOKEN: TypedNode = { code: invoke(library("Token"), "nullValue"), type: "resolvable" };

/** The token that a property of this shape accepts. A single struct accepts none. */
export function tokenTypeOf(shape: Shape): CdktfTokenType | undefined {
  switch (shape.kind) {
    case "struct":
      return undefined;
    case "boolean":
      return "resolvable";
    case "list":
    case "set":
      return shape.of.kind === "string" || shape.of.kind === "number" ? `${shape.of.kind}[]` : "resolvable";
    case "map": {
      const { kind } = shape.of;
      return kind === "string" || kind === "number" || kind === "boolean" || kind === "any"
        ? `${kind} map`
        : "resolvable";
    }
    default:
      return shape.kind;
  }
}

/** Changes only what TypeScript takes the value for: Terraform gets the same expression. */
export function convert({ code, type }: TypedNode, wanted: CdktfTokenType): TsNode {
  if (wanted === "any" || type === "any" || type === wanted) return code;
  return invoke(library("Token"), CONVERSIONS[wanted], code);
}

/** Text that the library would mistake for one of its own tokens. */
export const TOKEN_LOOKALIKE =
  /(?<=Tf)(?=Token\[)|(?<=\d)(?=e\+?2[89]\d)|(?<=^(?:String|Any) Map)(?= Token Value$)/g;

/** The library marks its tokens with this number, and with numbers near the end of the range. */
export function isTokenLike(value: number): boolean {
  return value === -123456789 || Math.abs(value) > 1e280;
}

/** Whether a key survives where the library turns the keys of an object into snake case. */
export function isSnakeCase(key: string): boolean {
  return /^[a-z\d]+(?:_[a-z\d]+)*$/.test(key);
}
