import { appendText, fileFor, freeName } from "../../edit/operations/append";
import { sequence } from "../../edit/operations/apply";
import { removeAt, setArgument } from "../../edit/operations/arguments";
import { findEditable } from "../../edit/operations/rewrite";
import type { BlockTarget, Operation } from "../../edit/operations/types";
import type { Path } from "../../hcl/ast";
import { attributeOf } from "../../hcl/path";
import { expression, literal, printBlock, quote } from "../../hcl/print";
import type { Block } from "../../terraform/types";
import { IMAGES, type Image } from "./images";
import { subjectOf } from "./subjects";
import type { Cloud } from "./types";

interface LookUp {
  readonly type: string;
  readonly attribute: string;
  readonly lines: readonly string[];
}

/** The line that sets `name` as the block does, so that the look-up is made where the machine is. */
function sameAs(block: Block, name: string): string[] {
  const value = attributeOf(block.body, name)?.value;
  const code = value && block.segment.text.slice(value.start, value.end);
  // A data source has no `each` or `count` of its own.
  return code === undefined || /\b(each|count)\./.test(code) ? [] : [`${name} = ${code}`];
}

function lookUpOf(cloud: Cloud, { owner, family, sku = "" }: Image, block: Block): LookUp {
  switch (cloud) {
    case "aws": {
      const filter = printBlock("filter", [], ['name = "name"', `values = [${quote(family)}]`]);
      const lines = [
        ...sameAs(block, "region"),
        "most_recent = true",
        `owners = [${quote(owner)}]`,
        "",
        filter,
      ];
      return { type: "aws_ami", attribute: "id", lines };
    }
    case "google": {
      const lines = [`project = ${quote(owner)}`, `family = ${quote(family)}`];
      return { type: "google_compute_image", attribute: "self_link", lines };
    }
    case "azurerm": {
      const names = [`publisher = ${quote(owner)}`, `offer = ${quote(family)}`, `sku = ${quote(sku)}`];
      return {
        type: "azurerm_platform_image",
        attribute: "version",
        lines: [...sameAs(block, "location"), ...names],
      };
    }
  }
}

/** Adds the data source that finds an image's newest release, unless it is there, and refers to it. */
function lookUpLatestImage(target: BlockTarget, path: Path, cloud: Cloud, image: Image): Operation {
  return (context) => {
    const block = findEditable(context, target);
    if (block.kind === "refusal") return block;
    const { type, attribute, lines } = lookUpOf(cloud, image, block);
    const print = (name: string): string =>
      printBlock("data", [type, name], [...sameAs(block, "provider"), ...lines]);
    const bare = (code: string): string => code.replaceAll(/\s/g, "");
    const existing = context.module.blocks.find(
      (other) => other.type === type && bare(other.segment.text).includes(bare(print(other.name))),
    );
    const name = existing?.name ?? freeName(context.module, "data", type, image.name);
    // Azure names an image in four arguments of one block.
    const names =
      cloud === "azurerm" ? { publisher: image.owner, offer: image.family, sku: image.sku ?? "" } : {};
    const isById = path.at(-1) === "source_image_id";
    const parent = isById ? ["source_image_reference", 0] : path.slice(0, -1);
    return sequence(
      `Look up the latest ${image.title}`,
      ...(isById ? [removeAt(target, path)] : []),
      ...Object.entries(names).map(([key, text]) => setArgument(target, [...parent, key], literal(text))),
      setArgument(
        target,
        cloud === "azurerm" ? [...parent, "version"] : path,
        expression(`data.${type}.${name}.${attribute}`),
      ),
      ...(existing ? [] : [appendText(fileFor(context, "data"), print(name))]),
    )(context);
  };
}

/** The look-ups that a field offers, if it names an image. */
export function imageLookUps(
  block: Pick<Block, "id" | "type">,
  path: Path,
): { title: string; operation: Operation }[] {
  const subject = subjectOf(block, path);
  if (!subject?.topic.startsWith("image")) return [];
  // Azure has a type for each system, and refuses an image of the other.
  const system = /^azurerm_(linux|windows)_/.exec(block.type)?.[1];
  const fits = ({ title }: Image): boolean =>
    !system || title.startsWith("Windows") === (system === "windows");
  return IMAGES[subject.cloud].filter(fits).map((image) => ({
    title: image.title,
    operation: lookUpLatestImage(block.id, path, subject.cloud, image),
  }));
}
