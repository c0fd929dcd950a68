// Brings an object under Terraform's management, or lets it go without destroying it.
import { parseExpression } from "../../hcl/parse";
import { printBlock, quote } from "../../hcl/print";
import { parseAddress } from "../../terraform/language/addresses";
import { callersOf } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import { listed } from "../../terraform/wording";
import { hasState } from "../../terraform/moves";
import { finishWith } from "../operations/apply";
import { describeBlocks, findAllEditable } from "../operations/delete-blocks";
import { type Change, rewriteBlocks } from "../operations/rewrite";
import type { BlockTarget, Operation } from "../operations/types";
import { dependencyEdits } from "./dependencies";
import { appendStateBlocks, namingsOf } from "./moves";
import { requirePlain, requireReadable, testsNotice } from "./relocation";
import { accepted, inModule, refactoring, removeBlocks, stop } from "./steps";
import { argumentText, isDependency } from "./syntax";

export interface Import {
  /** The root module's folder, which is the only place for an `import` block. */
  readonly root: string;
  /** The instance's full address. */
  readonly to: string;
  /** What the provider knows the object by. */
  readonly id: string;
}

export function importObject({ root, to, id }: Import): Operation {
  return refactoring(({ project }) => {
    const module = project.module(root);
    const { expression } = parseExpression(to);
    if (!expression || parseAddress(expression)?.kind !== "resource" || to.includes("[*]"))
      stop(`${to} is not the address of one resource instance.`);
    if (id.trim() === "") stop("Type the ID of the object that exists.");
    const [caller] = callersOf(project, module);
    if (caller && !module.blocks.some(({ kind }) => kind === "provider"))
      stop(`Only a root module can import, and ${caller.file} calls this one. Open the resource from there.`);
    const present = module.blocks.find(
      (block) => block.kind === "import" && argumentText(block, "to") === to,
    );
    if (present) stop(`${present.file} already imports ${to}.`);
    const text = printBlock("import", [], [`to = ${to}`, `id = ${quote(id.trim())}`]);
    return { label: `Import ${to}`, steps: [inModule(root, appendStateBlocks("import", [text]))] };
  });
}

/** Replaces resources and module calls with `removed` blocks, so that Terraform forgets their objects. */
export function stopManaging(targets: readonly BlockTarget[]): Operation {
  return refactoring((context) => {
    const { project, module } = context;
    const blocks = accepted(findAllEditable(context, targets)).filter(hasState);
    if (blocks.length === 0) stop("Select a resource or a module call.");
    requireReadable(context);
    const gone = new Set(blocks.map(({ address }) => address));
    const staying = module.blocks.filter(({ address }) => !gone.has(address));
    for (const block of blocks) {
      requirePlain(context, block);
      const readers = staying.filter(({ references }) =>
        references.some(
          (each) => each.address === block.address && each.role === "value" && !isDependency(each),
        ),
      );
      if (readers.length > 0)
        stop(
          `${block.address} is still read by ${listed(readers.map(({ address }) => address))}. Give those a data source or a literal first.`,
        );
    }
    const dependencies = staying.map(
      (block): Change => [
        block,
        dependencyEdits(block, ({ address }) => (gone.has(address) ? [] : undefined)),
      ],
    );
    const imports = blocks
      .flatMap(({ address }) => namingsOf(project, module, address))
      .filter(({ holder }) => holder.kind === "import");
    const texts = blocks.map(({ address }) =>
      printBlock("removed", [], [`from = ${address}`, "", printBlock("lifecycle", [], ["destroy = false"])]),
    );
    return {
      label: `Stop managing ${describeBlocks(blocks)}`,
      steps: [
        rewriteBlocks(dependencies),
        ...imports.map(({ holder }) => inModule(dirOf(holder.file), removeBlocks([holder.id]))),
        appendStateBlocks("removed", texts),
        removeBlocks(blocks.map(({ id }) => id)),
        finishWith({ notice: testsNotice(context, blocks) }),
      ],
    };
  });
}
