import { printBlock, quote } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { type SchemaRequest, type SchemaStore, storedType } from "../../schema/store";
import type { PackId } from "../../schema/types";
import { addressOf } from "../../terraform/declarations";
import { baseName } from "../../terraform/paths";
import { chooseProvider } from "../../terraform/providers/choice";
import { requestFor } from "../../terraform/providers/lookup";
import { appendLocal, appendText, fileFor, freeName } from "./append";
import { finishWith, sequence } from "./apply";
import { requiredBlocks } from "./nested-blocks";
import { ensureProvider, localNameOf, printProvider } from "./providers";
import { type EditContext, type Operation, refuse } from "./types";

/** `name` is only preferred: a number is added if it is taken. */
export type NewBlock = { readonly name?: string } & (
  | {
      readonly kind: "resource" | "data" | "ephemeral";
      readonly type: string;
      /** If the module uses another version of this provider, it is moved to this one. */
      readonly pack?: PackId | undefined;
    }
  | {
      readonly kind: "variable" | "local" | "output" | "check" | "terraform" | "moved" | "import" | "removed";
    }
  | { readonly kind: "module"; readonly source: string; readonly version?: string | undefined }
  /** A second configuration of a provider gets an alias, which is `name`. */
  | { readonly kind: "provider"; readonly type: string }
);

const DEFAULT_NAMES = new Map([
  ["variable", "input"],
  ["local", "value"],
  ["output", "result"],
  ["provider", "secondary"],
]);

/** What must be loaded for a new block to get its required nested blocks. Ask again after each round. */
export function schemasForAdding(spec: NewBlock, schemas: SchemaStore): SchemaRequest[] {
  if (!schemas.catalog) return [{ want: "catalog" }];
  if (!("pack" in spec) || !spec.pack) return [];
  return [
    requestFor(spec.pack, spec.kind, spec.type, schemas),
    requestFor(spec.pack, "provider", "", schemas),
  ].filter((request) => request !== undefined);
}

/** Adds a block under a free name and selects it. The canvas sets its position. */
export function addBlock(spec: NewBlock): Operation {
  return (context) => {
    const type = "type" in spec ? spec.type : spec.kind;
    const wanted =
      spec.name ??
      (spec.kind === "module" ? moduleName(spec.source) : (DEFAULT_NAMES.get(spec.kind) ?? "main"));
    if (!isIdentifier(wanted) || !isIdentifier(type))
      return refuse(`"${isIdentifier(type) ? wanted : type}" is not a valid name.`);
    const isDefaultProvider =
      spec.kind === "provider" &&
      spec.name === undefined &&
      !context.module.byAddress.has(addressOf("provider", type, ""));
    const name = isDefaultProvider ? "" : freeName(context.module, spec.kind, type, wanted);
    const isNumbered = spec.kind === "moved" || spec.kind === "import" || spec.kind === "removed";
    const file = fileFor(context, spec.kind);
    return sequence(
      `Add ${isNumbered ? spec.kind : addressOf(spec.kind, type, name)}`,
      ...("pack" in spec && spec.pack ? [ensureProvider(spec.pack)] : []),
      (next) =>
        (spec.kind === "local"
          ? appendLocal(file, `${name} = null`)
          : appendText(file, printNew(next, spec, name)))(next),
      (next) => {
        const address = isNumbered
          ? next.module.blocks.findLast((block) => block.file === file)?.address
          : addressOf(spec.kind, type, name);
        return finishWith({ select: address === undefined ? [] : [address] })(next);
      },
    )(context);
  };
}

function printNew(context: EditContext, spec: NewBlock, name: string): string {
  const { project, module, schemas } = context;
  switch (spec.kind) {
    case "resource":
    case "data":
    case "ephemeral": {
      const provider = spec.pack && localNameOf(context, spec.pack.source);
      const explicit =
        provider !== undefined && provider !== spec.type.split("_")[0] ? [`provider = ${provider}`] : [];
      const schema = spec.pack && storedType(schemas, spec.pack, spec.kind, spec.type);
      const parts = [...explicit, ...requiredBlocks(schema?.block)];
      return printBlock(spec.kind, [spec.type, name], parts.length === 0 ? [] : [parts.join("\n\n")]);
    }
    case "module":
      return printBlock(
        "module",
        [name],
        [`source = ${quote(spec.source)}`, ...(spec.version ? [`version = ${quote(spec.version)}`] : [])],
      );
    case "provider":
      return printProvider(
        context,
        spec.type,
        schemas.catalog && chooseProvider(project, module, spec.type, schemas.catalog).pack,
        name || undefined,
      );
    case "variable":
      return printBlock("variable", [name], ["type = string"]);
    case "output":
    case "check":
      return printBlock(spec.kind, [name], []);
    default:
      return printBlock(spec.kind, [], []);
  }
}

/** `terraform-aws-modules/vpc/aws` gives `vpc`; any other source, its last folder. */
function moduleName(source: string): string {
  const registry = /^(?:[\w.-]+\.\w+\/)?[\w-]+\/([\w-]+)\/\w+$/.exec(source)?.[1];
  const last = baseName(source.replace(/\?.*$/, "").replace(/(\.git)?\/*$/, ""));
  const name = (registry ?? last).replace(/[^\w]+/g, "_").replace(/^[\d_]+|_+$/g, "");
  return name === "" ? "main" : name;
}
