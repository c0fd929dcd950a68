// Moves blocks out of a called module into its caller: some of them, or all, which inlines the module.
import { blocksOf } from "../../hcl/path";
import { callersOf } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { checkDeclaring } from "../operations/append";
import { finishWith, transaction } from "../operations/apply";
import { describeBlocks } from "../operations/delete-blocks";
import { whyLocked } from "../operations/rewrite";
import type { BlockTarget, EditContext, Operation } from "../operations/types";
import type { Link } from "./boundary";
import type { NamedInputs } from "./environments";
import type { MoveOptions } from "./move-down";
import { MoveUp } from "./move-up-steps";
import { configuresProvider } from "./providers";
import {
  canRelocate,
  describeCall,
  isOutside,
  linkOf,
  movableIn,
  outsideNotice,
  requirePlain,
} from "./relocation";
import { check, contextIn, refactoring, stop } from "./steps";

function initNotice(blocks: readonly Block[]): string | undefined {
  return blocks.some(({ kind }) => kind === "module")
    ? "Run terraform init before the next plan."
    : undefined;
}

/** Moves blocks of the open module to the module that calls it. */
export function moveOutOfModule(targets: readonly BlockTarget[], options: MoveOptions = {}): Operation {
  return refactoring((context) => {
    const blocks = movableIn(context, targets);
    const calls = callersOf(context.project, context.module);
    const [call, other] = calls;
    if (!call) stop("No module of the project calls this one.");
    if (other)
      stop(`This module is called by ${listed(calls.map(describeCall))}, and each would lose these blocks.`);
    const link = linkOf(contextIn(context, dirOf(call.file)), call.id);
    return {
      label: `Move ${describeBlocks(blocks)} out of ${call.address}`,
      steps: [
        ...new MoveUp(link, blocks, false).steps(options),
        finishWith({ notice: outsideNotice(link) }),
        finishWith({ select: [], notice: initNotice(blocks) }),
      ],
    };
  });
}

export interface InlineOptions extends MoveOptions {
  /** Whether to delete the module's Terraform files, if nothing else can need them. */
  readonly deleteFiles?: boolean;
  readonly environments?: readonly NamedInputs[];
}

/** Whether nothing but this call can need the module. One that lies above its caller, as for an example, is published. */
export function isOnlyUse({ project, module }: EditContext, call: Block): boolean {
  const called = project.called(call);
  if (!called.found || called.module.readOnly || isOutside(called.module)) return false;
  const { dir } = called.module;
  return dir !== "" && !module.dir.startsWith(`${dir}/`) && callersOf(project, called.module).length === 1;
}

function requireInlinable({ parent, child }: Link, blocks: readonly Block[]): void {
  const stray = child.module.blocks.find(({ kind }) => kind === "unknown" || kind === "import");
  if (stray) stop(`${stray.file} has a block, ${stray.type}, that can't be moved to another module.`);
  for (const block of [...blocks, ...child.module.blocks.filter(configuresProvider)]) {
    check(whyLocked(block));
    requirePlain(child, block);
    const scoped = block.kind === "check" ? blocksOf(block.body, "data") : [];
    const taken = scoped
      .map(({ labels }) => ["data", ...labels.map(({ value }) => value)].join("."))
      .find((address) => parent.module.byAddress.has(address) || checkDeclaring(parent.module, address));
    if (taken) stop(`${block.address} has its own ${taken}, and so has the caller. Rename one first.`);
  }
}

/** Puts the blocks of a called module in the place of its call. */
export function inlineModule(
  target: BlockTarget,
  { deleteFiles = true, environments, ...options }: InlineOptions = {},
): Operation {
  return refactoring((context) => {
    const link = linkOf(context, target, { mayRepeat: true });
    const { call, child } = link;
    const blocks = child.module.blocks.filter((block) => canRelocate(block) || block.kind === "check");
    requireInlinable(link, blocks);
    const move = new MoveUp(link, blocks, true, environments);
    const files = new Map(
      deleteFiles && isOnlyUse(context, call) ? child.module.files.map(({ path }) => [path, null]) : [],
    );
    return {
      label: `Inline ${call.address}`,
      steps: [
        ...move.steps(options),
        () => transaction("", { files }),
        finishWith({ select: [...move.addresses.values()], notice: initNotice(blocks) }),
      ],
    };
  });
}
