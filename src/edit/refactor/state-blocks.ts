// Brings an object under Terraform's management, or lets it go without destroying it.
import type { Expression } from "../../hcl/ast";
import { literalValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { printBlock, quote } from "../../hcl/print";
import { traversalOf } from "../../hcl/walk";
import { parseAddress } from "../../terraform/language/addresses";
import { callersOf } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import type { Block, CalledModule, Module, Project } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { hasState } from "../../terraform/moves";
import { finishWith } from "../operations/apply";
import { describeBlocks, findAllEditable } from "../operations/delete-blocks";
import { type Change, rewriteBlocks } from "../operations/rewrite";
import type { BlockTarget, Operation } from "../operations/types";
import { dependencyEdits } from "./dependencies";
import { appendStateBlocks, namingsOf } from "./moves";
import { configurationBelow } from "./providers";
import { requirePlain, requireReadable, testsNotice } from "./relocation";
import { accepted, inModule, refactoring, removeBlocks, stop } from "./steps";
import { repetitionOf } from "./static-types";
import { argumentText, commentsAbove, isDependency } from "./syntax";

export interface Import {
  /** The root module's folder, which is the only place for an `import` block. */
  readonly root: string;
  /** The instance's full address. */
  readonly to: string;
  /** What the provider knows the object by. */
  readonly id: string;
}

/** Follows an address through the calls, as far as their modules are here, and stops at a name or a key that doesn't fit. */
function requireInstance(project: Project, root: Module, address: Expression): void {
  const { root: first, steps } = traversalOf(address);
  const parts = [first, ...steps];
  for (let module: Module | undefined = root; module && parts.length > 0; ) {
    const own: string = parts
      .splice(0, 2)
      .map((part) => ("name" in part ? part.name : ""))
      .join(".");
    const block: Block =
      module.byAddress.get(own) ??
      stop(`${own} is not declared${module === root ? "" : ` in ${module.dir}`}.`);
    const step = parts[0]?.kind === "index" ? parts.shift() : undefined;
    const key = step?.kind === "index" ? literalValue(step.key) : undefined;
    const repetition = repetitionOf(module, block);
    if (repetition === "count" && typeof key !== "number")
      stop(`${own} has count, so give the instance's index: ${own}[0].`);
    if (repetition === "for_each" && typeof key !== "string")
      stop(`${own} has for_each, so give the instance's key: ${own}["key"].`);
    if (step && repetition !== "count" && repetition !== "for_each")
      stop(`${own} doesn't repeat, so it takes no key.`);
    const called: CalledModule | undefined = block.kind === "module" ? project.called(block) : undefined;
    module = called?.found ? called.module : undefined;
  }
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
    requireInstance(project, module, expression);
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
      const provider = configurationBelow(context, block);
      if (provider)
        stop(
          `${provider.file} configures a provider, which Terraform needs to forget the objects of ${block.address}.`,
        );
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
    const texts = blocks.map(
      (block) =>
        commentsAbove(block) +
        printBlock(
          "removed",
          [],
          [`from = ${block.address}`, "", printBlock("lifecycle", [], ["destroy = false"])],
        ),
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
