/** Offsets in UTF-16 code units, end exclusive. In a tree they count from the start of its segment. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type BinaryOperator =
  "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export type Expression = Span &
  (
    | { readonly kind: "null" }
    | { readonly kind: "bool"; readonly value: boolean }
    /** `text` keeps the digits that a double can't. A minus sign is a unary operator. */
    | { readonly kind: "number"; readonly value: number; readonly text: string }
    /** Every string is a template; a plain one has only text parts, or none. */
    | { readonly kind: "template"; readonly heredoc: boolean; readonly parts: readonly TemplatePart[] }
    | { readonly kind: "variable"; readonly name: string }
    /** `target.name`; the name is the last `name.length` units of the span. */
    | { readonly kind: "member"; readonly target: Expression; readonly name: string }
    /** `target[key]`, or the legacy `target.0`. */
    | { readonly kind: "index"; readonly target: Expression; readonly key: Expression }
    /** `target[*].a` or `target.*.a`; `each` is a traversal that starts from a `splat-item`. */
    | { readonly kind: "splat"; readonly target: Expression; readonly each: Expression }
    | { readonly kind: "splat-item" }
    /** `name` includes any namespace: `provider::aws::arn_parse`. */
    | {
        readonly kind: "call";
        readonly name: string;
        readonly args: readonly Expression[];
        readonly expand: boolean;
      }
    | { readonly kind: "tuple"; readonly items: readonly Expression[] }
    | { readonly kind: "object"; readonly items: readonly ObjectItem[] }
    | {
        readonly kind: "for";
        readonly keyName: string | undefined;
        readonly valueName: string;
        readonly collection: Expression;
        /** Present when the result is an object. */
        readonly key: Expression | undefined;
        readonly value: Expression;
        readonly group: boolean;
        readonly condition: Expression | undefined;
      }
    | {
        readonly kind: "conditional";
        readonly condition: Expression;
        readonly whenTrue: Expression;
        readonly whenFalse: Expression;
      }
    | {
        readonly kind: "binary";
        readonly operator: BinaryOperator;
        readonly left: Expression;
        readonly right: Expression;
      }
    | { readonly kind: "unary"; readonly operator: "-" | "!"; readonly operand: Expression }
    | { readonly kind: "parens"; readonly inner: Expression }
  );

export type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

/** A bare key (`Name = …`) is given as a plain template, since it is text and refers to nothing. */
export interface ObjectItem extends Span {
  readonly key: Expression;
  readonly value: Expression;
}

export type TemplatePart = Span &
  /** `value` is final: escapes are decoded, and `~` and `<<-` have taken their white space. */
  (
    | { readonly kind: "text"; readonly value: string }
    | { readonly kind: "interpolation"; readonly expression: Expression }
    | {
        readonly kind: "if";
        readonly condition: Expression;
        readonly whenTrue: readonly TemplatePart[];
        readonly whenFalse: readonly TemplatePart[];
      }
    | {
        readonly kind: "for";
        readonly keyName: string | undefined;
        readonly valueName: string;
        readonly collection: Expression;
        readonly body: readonly TemplatePart[];
      }
  );

export interface Attribute extends Span {
  readonly kind: "attribute";
  readonly name: string;
  readonly value: Expression;
}

/** The span includes the quotes, where there are any. */
export interface Label extends Span {
  readonly value: string;
}

export interface BlockSyntax extends Span {
  readonly kind: "block";
  readonly type: string;
  readonly labels: readonly Label[];
  readonly body: Body;
}

export type Item = Attribute | BlockSyntax;

/** The span lies between the braces, or is the whole text for a file's body. */
export interface Body extends Span {
  readonly items: readonly Item[];
}

export interface SyntaxProblem extends Span {
  readonly summary: string;
  readonly detail: string;
}

/**
 * One top-level item with the blank lines and comments before it and the rest of its last line.
 * Its spans count from its own start, so a segment that an edit didn't touch is reused as it is.
 */
export interface Segment {
  readonly text: string;
  /** Absent after an error, and in the comments at the end of a file. */
  readonly item: Item | undefined;
  /** Each comment with its markers, without the line end. */
  readonly comments: readonly Span[];
  readonly error: SyntaxProblem | undefined;
  /** With an error: the block header, if that much could be read. Its body is empty. */
  readonly header: BlockSyntax | undefined;
}

/** The segments' texts, joined, are the file's text. */
export interface SyntaxFile {
  readonly text: string;
  readonly segments: readonly Segment[];
  /** Where each segment starts in `text`. */
  readonly offsets: readonly number[];
  /** Spans here count from the start of the file. */
  readonly errors: readonly SyntaxProblem[];
}

/**
 * Leads from a body to something inside it. A nested block takes its type and its position among
 * the blocks of that type, and a path may go on into lists and objects:
 * `["boot_disk", 0, "initialize_params", 0, "labels", "team"]`. A `dynamic "x"` block counts as one
 * of the `x` blocks: `["ingress", 1, "content", 0, "from_port"]`.
 */
export type Path = readonly (string | number)[];

export function isWithin(inner: Span, outer: Span | undefined): boolean {
  return outer !== undefined && outer.start <= inner.start && inner.end <= outer.end;
}
