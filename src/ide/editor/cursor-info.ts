import type { EditContext } from "../../edit/operations/types";
import { countAtMost } from "../../hcl/lines";
import { bodySchemaOf } from "../../terraform/language/body-schema";
import { childSchemaOf, dynamicSchemaOf, partSchemaOf } from "../../terraform/language/nested";
import { type ArgumentSchema, type BodySchema, OPEN_BODY } from "../../terraform/language/types";
import { inputsSchemaOf } from "../../terraform/language/variables";
import { blockAt, sourceFileOf } from "../../terraform/locate";
import { variableFilesOf } from "../../terraform/module-files";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";
import { type BlockHeader, type Cursor, cursorAfter } from "./cursor";

export type EditorContext = Pick<EditContext, "project" | "module" | "schemas">;

/** What is known about one place in a file, whether or not the text around it parses. */
export interface CursorInfo {
  readonly context: EditorContext;
  readonly text: string;
  readonly offset: number;
  /** The name that the place is in or next to; it may be empty. */
  readonly word: { readonly start: number; readonly end: number; readonly text: string };
  /** The syntactic position of the word's start. */
  readonly cursor: Cursor;
  readonly block: Block | undefined;
  /** Where the top-level block around the place starts, even if it doesn't parse. */
  readonly blockStart: number;
  /** The schema of the innermost body. There is none at the top level of a configuration file. */
  readonly body: BodySchema | undefined;
}

const NAME_CHARACTER = /[\p{L}\d_-]/u;

function wordAt(text: string, offset: number): CursorInfo["word"] {
  let start = offset;
  let end = offset;
  while (NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  while (NAME_CHARACTER.test(text.charAt(end))) end++;
  return { start, end, text: text.slice(start, end) };
}

function nestedSchema(parent: BodySchema, { type, labels }: BlockHeader): BodySchema {
  const block = childSchemaOf(parent, type === "dynamic" ? (labels[0] ?? "") : type)?.block ?? OPEN_BODY;
  return type === "dynamic" ? dynamicSchemaOf(block) : block;
}

export function schemaOfBlock({ project, module, schemas }: EditorContext, block: Block): BodySchema {
  return bodySchemaOf(project, block, typeSchemaOf(project, module, block, schemas));
}

export function cursorInfoAt(context: EditorContext, file: string, offset: number): CursorInfo {
  const { project, module } = context;
  const text = project.files.get(file) ?? "";
  const word = wordAt(text, offset);
  const starts = sourceFileOf(module, file)?.syntax.offsets ?? [];
  const blockStart = starts[countAtMost(starts, word.start) - 1] ?? 0;
  const cursor = cursorAfter(text.slice(blockStart, word.start));
  const block = blockAt(module, file, offset);
  const [top, ...nested] = cursor.blocks;
  const outer = block && block.kind !== "local" ? schemaOfBlock(context, block) : OPEN_BODY;
  const body = variableFilesOf(module).includes(file)
    ? inputsSchemaOf(module)
    : top && nested.reduce(nestedSchema, outer);
  return { context, text, offset, word, cursor, block, blockStart, body };
}

/** The argument, or the part of one, whose value the place is in. */
export function argumentAt({ cursor, body }: CursorInfo): ArgumentSchema | undefined {
  if (!body || !("path" in cursor) || cursor.path.includes("")) return undefined;
  const [name, ...steps] = cursor.path;
  return steps.reduce<ArgumentSchema | undefined>(
    (argument, step) => argument && partSchemaOf(argument, step),
    body.attributes.get(String(name)),
  );
}
