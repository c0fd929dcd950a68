/**
 * The notation of recipes. A recipe is HCL in which the word `this` stands for the name that its blocks get.
 * Each `${…}` in it is another snippet, which may find or add a block and gives the code that refers to it.
 */
import { quote } from "../../../hcl/print";
import { edgesTo } from "../../../terraform/graph/edges";
import { isRepeated } from "../../suggest/reference-code";
import { argumentCode } from "./conventions";
import type { Draft, Snippet } from "./draft";

/** `false` and `undefined` write nothing, and leave no empty line. */
export type Piece = Snippet | string | number | false | undefined;

const NOTHING = "\0";

export function textOfPiece(draft: Draft, piece: Piece): string {
  return typeof piece === "function"
    ? piece(draft)
    : piece === false || piece === undefined
      ? ""
      : String(piece);
}

export function hcl(literals: TemplateStringsArray, ...pieces: readonly Piece[]): Snippet {
  return (draft) =>
    literals
      .map((literal, index) => {
        const text = literal.replace(
          /\bthis((?:_[a-z\d]+)*)\b/g,
          (_, rest: string) => draft.label + rest.replaceAll("_", draft.conventions.separator),
        );
        return index < pieces.length ? text + (textOfPiece(draft, pieces[index]) || NOTHING) : text;
      })
      .join("")
      .replace(new RegExp(`^ *${NOTHING}(\n|$)|${NOTHING}`, "gm"), "")
      .replace(/\n\s*\n/g, "\n\n")
      .replace(/\{\n\n/g, "{\n")
      .replace(/\n\n(?= *\})/g, "\n")
      .trim();
}

/** Tells one of several blocks of a type from the others: `"this${ending("logs")}"`. */
export function ending(word: string | false | undefined): Snippet {
  return ({ conventions }) => (word ? conventions.separator + word : "");
}

/** The label as clouds like their names: `web-2`. */
export const slug: Snippet = ({ label }) =>
  label
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "") || "main";

/** The resource's name in the cloud, after the module's pattern: `"${var.project}-web"`. */
export function nameWith(rest: Piece): Snippet {
  return (draft) => `"${bareName(draft)}${textOfPiece(draft, rest)}"`;
}

/** The same without its quotes, for use inside a string. */
export const bareName: Snippet = (draft) => draft.conventions.prefix + slug(draft) + draft.conventions.suffix;
export const name = nameWith("");
export const namePrefix = nameWith("-");

/** For names that take no dashes. */
export const snakeName: Snippet = (draft) => `"${slug(draft).replaceAll("-", "_")}"`;

/** Code inside a string. */
export function inString(piece: Piece): Snippet {
  return (draft) => {
    const code = textOfPiece(draft, piece);
    return /^".*"$/.test(code) ? code.slice(1, -1) : `\${${code}}`;
  };
}

/** For a provider whose major version is at least this one, and for older ones. */
export function since(major: number, newer: Piece, older?: Piece): Snippet {
  return (draft) =>
    textOfPiece(draft, Number.parseInt(draft.pack?.version ?? "99", 10) >= major ? newer : older);
}

interface VariableOptions {
  /** Code, as `default` is. */
  readonly type?: string;
  readonly default?: string;
  readonly sensitive?: boolean;
}

/** A value that only the user knows. A variable that has this name already is used as it is. */
export function variable(wanted: string, description: string, options: VariableOptions = {}): Snippet {
  return (draft) => {
    const usual = wanted.replace(/^this/, () => draft.label.replaceAll("-", "_"));
    // One cloud's `region` is no region of another.
    const isOtherClouds = edgesTo(draft.context.module, `var.${usual}`).some(
      ({ from }) =>
        from.kind === "provider" && from.type !== draft.provider && /^(aws|google|azurerm)$/.test(from.type),
    );
    const own = isOtherClouds ? `${draft.cloud}_${usual}` : usual;
    const lines = [
      `description = ${quote(description)}`,
      `type = ${options.type ?? "string"}`,
      ...(options.default === undefined ? [] : [`default = ${options.default}`]),
      ...(options.sensitive ? ["sensitive = true"] : []),
    ];
    if (!draft.context.module.byAddress.has(`var.${own}`))
      draft.add(own, () => `variable "${own}" {\n${lines.join("\n")}\n}`);
    return `var.${own}`;
  };
}

/** Adds blocks that something needs, and gives the address of the one of this type, which may start with `data.`. */
export function made(type: string, label: Piece, blocks: Snippet): Snippet {
  return (draft) => `${type}.${draft.add(textOfPiece(draft, label), blocks)}`;
}

/** The same, unless the module has a block of that type. */
export function shared(type: string, label: string, blocks: Snippet): Snippet {
  return (draft) =>
    draft.context.module.blocks.find(
      (block) => block.address === `${type}.${block.name}` && !isRepeated(block),
    )?.address ?? made(type, label, blocks)(draft);
}

/** A data source that takes no arguments. */
export function current(type: string): Snippet {
  return shared(`data.${type}`, "current", hcl`data "${type}" "this" {}`);
}

/** An argument of the provider's configuration, or else another source of the same value. */
export function providerSetting(argument: string, otherwise: Piece): Snippet {
  return (draft) => argumentCode(draft.providerBlock, argument) ?? textOfPiece(draft, otherwise);
}

export interface Recipe {
  /** The name of its blocks, if that is free. */
  readonly label: string;
  readonly blocks: Snippet;
  /** What is left for the user to do. */
  readonly note?: string;
}

export function recipe(label: string, blocks: Snippet, note?: string): Recipe {
  return { label, blocks, note };
}

/** Adds a service under a name that no other resource has, so that its names in the cloud are its own too. */
export function addRecipe(draft: Draft, type: string, { label, blocks, note }: Recipe): string {
  const { blocks: existing } = draft.context.module;
  const isTaken = (name: string): boolean =>
    existing.some(
      (block) =>
        block.kind === "resource" &&
        block.name.replaceAll("-", "_") === name &&
        (label !== "main" || block.type === type),
    );
  let wanted = label;
  for (let number = 2; isTaken(wanted); number++) wanted = `${label}_${number}`;
  if (note) draft.note(note);
  return `${type}.${draft.add(wanted, blocks, type)}`;
}

/** Another service that this one can't be without: the module's first of that type, or a new one. */
export function service(type: string, other: Recipe): Snippet {
  return (draft) =>
    draft.context.module.blocks.find(
      (block) => block.kind === "resource" && block.type === type && !isRepeated(block),
    )?.address ?? addRecipe(draft, type, other);
}

export interface CloudRecipes {
  /** The arguments of a new provider block. */
  readonly provider: Readonly<Record<string, Snippet>>;
  /** By the type of the main block. */
  readonly services: Readonly<Record<string, Recipe>>;
}
