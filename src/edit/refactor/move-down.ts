// Moves blocks into a module that the open one calls: a new one, or one that is there.
import { insert, replace, type TextEdit } from "../../hcl/edit";
import { extentOf } from "../../hcl/edit-body";
import { attributeOf, blocksOf } from "../../hcl/path";
import { printBlock, quote } from "../../hcl/print";
import { isIdentifier } from "../../hcl/scanner";
import { fitItem } from "../../hcl/style";
import { layoutOf } from "../../io/document";
import { blocksLeaving, hasState } from "../../terraform/moves";
import { dirOf, joinPath, relativePath } from "../../terraform/paths";
import type { Block } from "../../terraform/types";
import { after, finishWith, transaction } from "../operations/apply";
import { removeAt } from "../operations/arguments";
import { describeBlocks } from "../operations/delete-blocks";
import { whyNotNewFile } from "../operations/files";
import { type Change, rewriteBlocks, styleOf } from "../operations/rewrite";
import type { BlockTarget, EditContext, Operation } from "../operations/types";
import { Boundary, type Link, passesUnchanged } from "./boundary";
import { crossingOf, dependencyOn } from "./crossing";
import type { Use } from "./parts";
import {
  addDependencies,
  canWait,
  dependenciesIn,
  dependencyEdits,
  listsDependency,
  renamedItem,
  upstreamOf,
} from "./dependencies";
import { followInViews, followRenames, historyOf, type Move, recordMoves } from "./moves";
import { pathEditsDown, sourceEdits } from "./paths";
import { configurationBelow, providersDown } from "./providers";
import {
  addressesIn,
  appendBlocks,
  carriedText,
  declarationEdits,
  linkOf,
  movableIn,
  outsideNotice,
  requireUnshared,
  testsNotice,
  resolveUse,
  usesIn,
} from "./relocation";
import { accepted, check, inModule, refactoring, removeBlocks, stop } from "./steps";
import { argumentText, asOperand, isDependency, stepsAfter, textOf, whyShadowed } from "./syntax";

export interface MoveOptions {
  /** Whether to write `moved` blocks. Blocks that were never applied need none. */
  readonly moved?: boolean;
}

export interface ExtractOptions extends MoveOptions {
  readonly name: string;
  /** From the open module's folder. By default it is `modules/NAME`. */
  readonly folder?: string | undefined;
}

export const NAME_RULE =
  "A name starts with a letter or an underscore, and holds only letters, digits, underscores and hyphens.";

export function extractModule(targets: readonly BlockTarget[], options: ExtractOptions): Operation {
  return refactoring((context) => {
    const blocks = movableIn(context, targets);
    const address = `module.${options.name}`;
    const emptyCall = accepted(addEmptyModule(blocks, options)(context));
    const parent = after(context, emptyCall);
    const link = linkOf(parent, address);
    const chosen = movableIn(
      parent,
      blocks.map((block) => block.address),
    );
    return {
      label: `Extract ${address}`,
      steps: [
        () => emptyCall,
        ...new MoveDown(link, chosen, true).steps(options),
        takePlace(context, blocks, address),
        finishWith({
          select: [address],
          notice: "Run terraform init before the next plan, to install the new module.",
        }),
      ],
    };
  });
}

export function moveIntoModule(
  targets: readonly BlockTarget[],
  call: BlockTarget,
  options: MoveOptions = {},
): Operation {
  return refactoring((context) => {
    const link = linkOf(context, call);
    const blocks = movableIn(context, targets);
    if (blocks.includes(link.call)) stop(`${link.call.address} can't move into itself.`);
    requireUnshared(link);
    return {
      label: `Move ${describeBlocks(blocks)} into ${link.call.address}`,
      steps: [
        ...new MoveDown(link, blocks, false).steps(options),
        finishWith({ select: [link.call.address] }),
      ],
    };
  });
}

/** Makes the folder, and puts the call where the first of the blocks is. */
function addEmptyModule(
  blocks: readonly Block[],
  { name, folder = `modules/${name}` }: ExtractOptions,
): Operation {
  return (context) => {
    const { module, document } = context;
    if (!isIdentifier(name)) stop(NAME_RULE);
    if (module.byAddress.has(`module.${name}`)) stop(`There is already a module.${name}.`);
    const [former] = blocksLeaving(module, `module.${name}`);
    if (former)
      stop(`A ${former.kind} block in ${former.file} says that module.${name} was another module's address.`);
    const dir = joinPath(module.dir, folder.trim().replaceAll("\\", "/"));
    if (/^\s*([/\\~]|[a-z]:)/i.test(folder) || dir.startsWith("..") || dir === "" || /(^|\/)\./.test(dir))
      stop(
        "Choose a folder inside the project, such as modules/network, whose name doesn't start with a dot.",
      );
    const present = [...document.files.keys()].find(
      (path) => dirOf(path).toLowerCase() === dir.toLowerCase(),
    );
    if (present !== undefined)
      stop(`${dirOf(present)} already holds Terraform files. Choose another folder.`);
    check(whyNotNewFile(context, `${dir}/main.tf`));
    const first = blocks.find(({ kind }) => kind !== "local") ?? (blocks[0] as Block);
    const item = first.segment.item ?? first.syntax;
    const style = styleOf(context, first.file);
    const call = fitItem(
      printBlock("module", [name], [`source = ${quote(relativePath(module.dir, dir))}`]),
      "",
      style,
    );
    const edit = insert((extentOf(first.segment, item) ?? item).start, call + style.lineEnd + style.lineEnd);
    const { files } = accepted(rewriteBlocks([[first, [edit]]])(context));
    return transaction("", { files: new Map([...files, [`${dir}/main.tf`, ""]]) });
  };
}

/** The call's card goes where the first of the blocks' cards was. */
function takePlace(before: EditContext, blocks: readonly Block[], address: string): Operation {
  const { positions } = layoutOf(before.document, before.module.dir);
  const position = blocks
    .map((block) => positions.get(block.address))
    .find((each) => each && !blocks.some((block) => block.address === each.in));
  return ({ document, module }) => {
    const layout = layoutOf(document, module.dir);
    return transaction(
      "",
      position && { layout: { ...layout, positions: new Map(layout.positions).set(address, position) } },
    );
  };
}

class MoveDown {
  private readonly addresses: ReadonlyMap<Block, string>;
  /** Variables that only carried an attribute of a moved block, which the module can now read itself. */
  private readonly replaced: ReadonlyMap<Block, string>;
  private readonly boundary: Boundary;
  /** What the call, with the moved blocks in it, will wait for. */
  private readonly upstream: ReadonlySet<Block>;
  private readonly callDependencies: string[] = [];

  constructor(
    private readonly link: Link,
    private readonly blocks: readonly Block[],
    private readonly isNew: boolean,
  ) {
    const { parent, call, child } = link;
    this.addresses = addressesIn(child.module, blocks, (block, address) => {
      const inParent = historyOf(parent.module, { from: block.address, to: `${call.address}.${address}` });
      return (inParent.obstacle ?? historyOf(child.module, { from: "", to: address }).obstacle) !== undefined;
    });
    this.upstream = upstreamOf(parent.module, [call, ...blocks]);
    this.replaced = this.replacedVariables();
    this.boundary = new Boundary(link, this.addresses, new Set(this.replaced.keys()));
  }

  steps({ moved = true }: MoveOptions): Operation[] {
    const { link, blocks, addresses, replaced } = this;
    const { parent, call, child } = link;
    this.requireNoCycle();
    const carried = carriedText(
      parent.module,
      new Map(blocks.map((block) => [block, this.movedEdits(block)])),
    );
    const staying = parent.module.blocks.flatMap((block): Change[] =>
      addresses.has(block) ? [] : [[block, this.stayingEdits(block)]],
    );
    const moveOf = (block: Block): Move => ({
      from: block.address,
      to: `${call.address}.${addresses.get(block)}`,
    });
    const moves = blocks.filter(hasState).map(moveOf);
    const notice = [
      testsNotice(parent, blocks),
      outsideNotice(link),
      !this.isNew &&
        blocks.some(({ kind }) => kind === "module") &&
        "Run terraform init before the next plan.",
    ];
    return [
      rewriteBlocks([...staying, ...carried.leftovers, ...this.replacementEdits()]),
      followRenames(blocks.map(moveOf)),
      followInViews(moves),
      ...[...replaced.keys()].map(({ name }) => removeAt(call.id, [name])),
      // With the caller's context a new file takes the caller's line ends.
      this.isNew
        ? appendBlocks(carried.text, `${child.module.dir}/main.tf`)
        : inModule(child.module.dir, appendBlocks(carried.text)),
      removeBlocks(blocks.map(({ id }) => id)),
      ...providersDown(link, addresses, this.isNew),
      ...this.boundary.steps(),
      inModule(child.module.dir, removeBlocks([...replaced.keys()].map(({ id }) => id))),
      addDependencies(call.address, this.callDependencies),
      ...(moved ? [recordMoves(moves)] : []),
      finishWith({ notice: notice.filter(Boolean).join(" ") || undefined }),
    ];
  }

  /** A call's `depends_on` holds back all that is in it, and whatever depends on the call waits for all that is in it. */
  private requireNoCycle(): void {
    const { parent, call } = this.link;
    const { module } = parent;
    const awaited = dependenciesIn(call).flatMap(({ address }) => module.byAddress.get(address) ?? []);
    const before = [...awaited, ...upstreamOf(module, awaited)].find((block) => this.addresses.has(block));
    if (before)
      stop(
        `${call.address} waits for ${before.address} through depends_on, so with it inside there would be a cycle.`,
      );
    const later = [...this.blocks, ...upstreamOf(module, this.blocks)].find(({ references }) =>
      references.some(
        (each) => each.address === call.address && each.role === "value" && stepsAfter(each).length === 0,
      ),
    );
    if (later) stop(`${later.address} waits for all of ${call.address}, so the move would make a cycle.`);
  }

  private movedEdits(block: Block): TextEdit[] {
    const { link, addresses, boundary } = this;
    const values = usesIn(link.parent, block, addresses).flatMap((use) => {
      if (isDependency(use.reference)) return [];
      if (addresses.has(use.target))
        return use.address === use.target.address ? [] : [replace(use.reference.span, use.address)];
      return use.target === link.call ? this.ownOutputEdits(use) : boundary.cross(use, "input");
    });
    const dependencies = dependencyEdits(block, (reference) => {
      const use = resolveUse(link.parent, block, reference, addresses);
      if (!use) return undefined;
      if (addresses.has(use.target))
        return use.address === use.target.address ? undefined : renamedItem(block, reference, use.address);
      if (listsDependency(link.call, use.address)) return [];
      if (!this.allWaitFor(use.target)) return [boundary.input(dependencyOn(use))];
      this.callDependencies.push(use.address);
      return [];
    });
    return [
      ...declarationEdits(block, addresses.get(block) ?? block.address),
      ...values,
      ...dependencies,
      ...pathEditsDown(link, boundary, block),
      ...sourceEdits(block, link.child.module.dir),
    ];
  }

  /** Whether `depends_on` can go on the call without holding back anything that didn't wait before. */
  private allWaitFor(target: Block): boolean {
    const { module } = this.link.parent;
    // Only its own `depends_on` puts off the reading of a data source.
    const waits = (block: Block): boolean =>
      block.kind === "resource"
        ? upstreamOf(module, [block]).has(target)
        : listsDependency(block, target.address);
    const needed = upstreamOf(module, [target]);
    // Terraform allows no `depends_on` on a call with a provider configuration anywhere below it.
    const fits = (block: Block): boolean =>
      !needed.has(block) && (!canWait(block) || waits(block)) && !configurationBelow(this.link.parent, block);
    return this.isNew && this.blocks.every(fits);
  }

  /** A moved block that read one of the module's outputs now reads what that output holds. */
  private ownOutputEdits({ holder, reference }: Use): TextEdit[] {
    const { call, child } = this.link;
    const [step] = stepsAfter(reference);
    const output = step?.kind === "member" ? child.module.byAddress.get(`output.${step.name}`) : undefined;
    const value = output && attributeOf(output.body, "value")?.value;
    if (
      !step ||
      !output ||
      !value ||
      child.module.overrides.has(output.address) ||
      attributeOf(output.body, "depends_on")
    )
      stop(`${holder.address} reads ${call.address} in a way that can't be written inside that module.`);
    const plain = textOf(output, value);
    const isMarked = (argumentText(output, "sensitive") ?? "false") !== "false";
    const isWhole = reference.whole && reference.expression === step;
    const code = isMarked ? `sensitive(${plain})` : isWhole ? plain : asOperand(value, plain);
    check(whyShadowed(holder, reference.expression, code));
    const used = output.references.find(({ address }) =>
      [...this.replaced.keys()].some((each) => each.address === address),
    );
    if (used)
      stop(
        `${holder.address} reads ${used.address} of ${call.address}, which another of these blocks sets. Move that one first.`,
      );
    return [replace({ start: reference.span.start, end: step.end }, code)];
  }

  private stayingEdits(block: Block): TextEdit[] {
    const { link, addresses, boundary } = this;
    const isReplaced = ({ reference }: Use): boolean =>
      block === link.call && [...this.replaced.keys()].some(({ name }) => name === reference.path[0]);
    const values = usesIn(link.parent, block, addresses).flatMap((use) =>
      addresses.has(use.target) && !isDependency(use.reference) && !isReplaced(use)
        ? boundary.cross(use, "output")
        : [],
    );
    const dependencies = dependencyEdits(block, (reference) => {
      const use = resolveUse(link.parent, block, reference, addresses);
      if (!use || !addresses.has(use.target)) return undefined;
      return [this.mayWaitForAll(block) ? link.call.address : boundary.output(dependencyOn(use))];
    });
    return [...values, ...dependencies];
  }

  /** A data source that waits for more would be put off until apply more often, and so would those in a module. */
  private mayWaitForAll(holder: Block): boolean {
    if (this.upstream.has(holder)) return false;
    if (
      holder.kind === "resource" ||
      holder.kind === "output" ||
      listsDependency(holder, this.link.call.address)
    )
      return true;
    return (
      this.isNew && this.blocks.filter(hasState).every(({ address }) => listsDependency(holder, address))
    );
  }

  private replacedVariables(): Map<Block, string> {
    const { parent, call, child } = this.link;
    const replaced = new Map<Block, string>();
    for (const use of usesIn(parent, call, this.addresses)) {
      const { path, whole, expression } = use.reference;
      const variable = child.module.byAddress.get(`var.${path[0]}`);
      if (!variable || !whole || path.length > 1 || !this.addresses.has(use.target)) continue;
      const crossing = crossingOf(use);
      const isPlain = textOf(call, expression, crossing.edits("_")) === "_" && !/[[(]/.test(crossing.code);
      if (
        isPlain &&
        passesUnchanged(child, variable, crossing) &&
        blocksOf(variable.body, "validation").length === 0
      )
        replaced.set(variable, crossing.code);
    }
    return replaced;
  }

  private replacementEdits(): Change[] {
    const { child } = this.link;
    return child.module.blocks.map((block): Change => {
      const edits = usesIn(child, block, new Map()).flatMap(({ target, reference }) => {
        const code = this.replaced.get(target);
        if (code === undefined) return [];
        check(whyShadowed(block, reference.expression, code));
        return [
          replace(
            reference.span,
            isDependency(reference) ? (/^(data\.|ephemeral\.)?[^.]+\.[^.]+/.exec(code)?.[0] ?? code) : code,
          ),
        ];
      });
      return [block, edits];
    });
  }
}
