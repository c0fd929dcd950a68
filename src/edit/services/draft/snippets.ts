/**
 * The notation of recipes. A recipe is HCL in which the word `this` stands for the name that its blocks get.
 * Each `${…}` in it is another snippet, which may find or add a block and gives the code that refers to it.
 */
import { quote } from "../../../hcl/print";
import { edgesTo } from "../../../terraform/graph/edges";
import { digestOf } from "../../../terraform/values/fingerprint";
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

/** What most resources allow in a name. */
const LONGEST_NAME = 63;

/** The name in the cloud, without quotes. Where the label is cut to fit, a hash keeps it apart from similar ones. */
export function bareNameWithin(longest: number): Snippet {
  return (draft) => {
    const { prefix, suffix, affixLength } = draft.conventions;
    const [whole, room] = [slug(draft), longest - affixLength];
    const short = `${whole.slice(0, Math.max(1, room - 4)).replace(/-$/, "")}-${digestOf(whole).slice(-3)}`;
    return prefix + (whole.length <= Math.max(room, short.length) ? whole : short) + suffix;
  };
}

/** The resource's name in the cloud, after the module's pattern: `"${var.project}-web"`. */
export function nameWith(rest: string, longest = LONGEST_NAME): Snippet {
  return (draft) => `"${bareNameWithin(longest - rest.length)(draft)}${rest}"`;
}

export const nameWithin = (longest: number): Snippet => nameWith("", longest);
export const bareName = bareNameWithin(LONGEST_NAME);
export const name = nameWith("");
/** The provider adds 26 characters to it. */
export const namePrefix = nameWith("-", LONGEST_NAME - 26);

/** For names that take no dashes. */
export const snakeName: Snippet = (draft) => `"${slug(draft).replaceAll("-", "_")}"`;

/** Code inside a string. */
export function inString(piece: Piece): Snippet {
  return (draft) => {
    const code = textOfPiece(draft, piece);
    return /^".*"$/.test(code) ? code.slice(1, -1) : `\${${code}}`;
  };
}

export const majorVersion = (draft: Draft): number => Number.parseInt(draft.pack?.version ?? "99", 10);

/** For a provider whose major version is at least this one, and for older ones. */
export function since(major: number, newer: Piece, older?: Piece): Snippet {
  return (draft) => textOfPiece(draft, majorVersion(draft) >= major ? newer : older);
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

/** The module's first block of a type that a new one may refer to. `fits` tests its text. */
function usable(draft: Draft, type: string, fits?: (text: string) => boolean): string | undefined {
  return draft.context.module.blocks.find(
    (block) =>
      block.address === `${type}.${block.name}` &&
      !isRepeated(block) &&
      draft.hasSameProvider(block) &&
      (fits?.(block.segment.text) ?? true),
  )?.address;
}

/** The same, unless the module has a block of that type that will do. */
export function shared(
  type: string,
  label: string,
  blocks: Snippet,
  fits?: (text: string) => boolean,
): Snippet {
  return (draft) => usable(draft, type, fits) ?? made(type, label, blocks)(draft);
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
  return (draft) => usable(draft, type) ?? addRecipe(draft, type, other);
}

export interface CloudRecipes {
  /** The arguments of a new provider block. */
  readonly provider: Readonly<Record<string, Snippet>>;
  /** By the type of the main block. */
  readonly services: Readonly<Record<string, Recipe>>;
}
