import type { BlockSyntax, Body, Expression, ExpressionOf, Path } from "../../hcl/ast";
import type { ArgumentSchema, BodySchema, ChildSchema } from "../../terraform/language/types";
import type { Module } from "../../terraform/types";

/** What all parts of one form share. */
interface FormSource {
  /** The text that the syntax's spans count in. */
  readonly text: string;
  readonly dialect: Module["dialect"];
}

/**
 * A place that holds named members: a block's body, or an object. It is cheap to make, and nothing
 * below it is read until `readSection` is asked to.
 */
export interface Section {
  readonly source: FormSource;
  readonly path: Path;
  readonly schema: BodySchema;
  /** Absent while it is not written yet. */
  readonly syntax: Body | ExpressionOf<"object"> | undefined;
  readonly parent?: Section | undefined;
  /** For an object: the field whose value it is. Its members are written with `=`, never as blocks. */
  readonly owner?: Field | undefined;
}

/** An argument, or an item, entry or member of its value. */
export interface Field {
  readonly section: Section;
  readonly name: string;
  readonly path: Path;
  readonly schema: ArgumentSchema;
  readonly value: Expression | undefined;
  /** The value as it is written, or `""`. */
  readonly code: string;
  /** For an item of a list or an entry of a map: that list or map. */
  readonly collection?: Field | undefined;
}

/** All the nested blocks of one type. */
export interface Group {
  readonly section: Section;
  readonly type: string;
  readonly path: Path;
  readonly schema: ChildSchema;
  /** There is no form for it, and its blocks show as code. */
  readonly codeOnly: boolean;
  readonly blocks: readonly BlockSyntax[];
}

export interface Members {
  readonly fields: readonly Field[];
  readonly groups: readonly Group[];
  /** Attributes that only the provider sets. */
  readonly computed: readonly Field[];
}
