// Puts random blocks of real modules through each refactoring but extraction, which has a sweep of its own.
import { parseArgs } from "node:util";
import { after } from "../../src/edit/operations/apply";
import { isFormatted } from "../../src/edit/operations/rewrite";
import type { EditContext, Operation, Transaction } from "../../src/edit/operations/types";
import { countShapeOf, countToForEach } from "../../src/edit/refactor/count-to-for-each";
import { argumentPaths, extractLocal, whyNotLocal } from "../../src/edit/refactor/extract-local";
import { type Setting, settingsOf } from "../../src/edit/refactor/environments";
import { moveIntoModule } from "../../src/edit/refactor/move-down";
import { inlineModule, moveOutOfModule } from "../../src/edit/refactor/move-up";
import { configuresProvider } from "../../src/edit/refactor/providers";
import { canRelocate } from "../../src/edit/refactor/relocation";
import { canRepeat, makeRepeat } from "../../src/edit/refactor/repeat";
import { importObject, stopManaging } from "../../src/edit/refactor/state-blocks";
import { repetitionOf } from "../../src/edit/refactor/static-types";
import { commentsIn, inModule } from "../../src/edit/refactor/steps";
import { argumentText } from "../../src/edit/refactor/syntax";
import { parseFile } from "../../src/hcl/parse";
import { attributeOf } from "../../src/hcl/path";
import { callsIn, moduleTree } from "../../src/terraform/module-tree";
import { hasState } from "../../src/terraform/moves";
import { keyText } from "../../src/terraform/preview/addresses";
import { iterationsOf } from "../../src/terraform/preview/expansion";
import { openProject } from "../../src/terraform/project";
import type { Block, Module } from "../../src/terraform/types";
import { type CorpusModule, contextFor, modulesUnder, treesFromArguments } from "./corpus";
import { seeded } from "./random";
import {
  addedRealErrors,
  type OldAddress,
  ownErrors,
  previewDifference,
  selectionIn,
} from "./refactoring-judge";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "50" },
    only: { type: "string" },
    terraform: { type: "boolean", default: false },
  },
});
const trees = treesFromArguments(
  "npm run sweep:refactor -- [--seed N] [--count N] [--only KIND,KIND] [--terraform] DIR...",
  positionals,
);
const random = seeded(Number(values.seed));

/** An address from before, and what it has become. */
type Rename = readonly [from: string, to: string];

interface Trial {
  readonly subject: string;
  readonly operation: Operation;
  readonly renames?: (now: EditContext) => Rename[];
  /** The address of what should no longer be built. */
  readonly gone?: string;
}

interface Kind {
  /** The blocks that the refactoring is offered for. */
  readonly offered: (entry: Pick<CorpusModule, "project" | "module">) => readonly Block[];
  readonly trial: (context: EditContext, block: Block) => Trial;
}

const localCalls: Kind["offered"] = ({ project, module }) =>
  callsIn(module).filter((call) => {
    const called = project.called(call);
    return called.found && called.module.blocks.some(canRelocate);
  });

function calledBy({ project }: EditContext, call: Block): Module {
  const called = project.called(call);
  if (!called.found) throw new Error(called.reason);
  return called.module;
}

/** Moved blocks keep their order, so each is paired with the one that is new in its place. */
function arrivals(from: Module, moved: readonly Block[], to: Module, now: EditContext): Rename[] {
  const isBuilt = (block: Block): boolean => canRelocate(block) && block.kind !== "local";
  const arrived = now.project
    .module(to.dir)
    .blocks.filter((block) => isBuilt(block) && !to.byAddress.has(block.address));
  return from.blocks
    .filter((block) => isBuilt(block) && moved.includes(block))
    .map(({ address }, index) => [address, arrived[index]?.address ?? ""]);
}

/** A call's own provider configurations come out under aliases. */
function providerArrivals(call: Block, from: Module, to: Module, now: EditContext): Rename[] {
  const arrived = now.module.blocks.filter(
    ({ kind, address }) => kind === "provider" && !to.byAddress.has(address),
  );
  return from.blocks
    .filter(configuresProvider)
    .map(({ address }, index) => [`${call.address}.${address}`, arrived[index]?.address ?? "none"]);
}

/** A block of a repeated call takes the call's key, unless it has keys of its own and there is one instance at most. */
function inlined(context: EditContext, call: Block, [from, to]: Rename): Rename[] {
  const [{ instance }] = settingsOf(context) as [Setting];
  const keys = iterationsOf(instance.expansionOf(call.address)).map(keyText);
  const child = calledBy(context, call);
  const hasKeys = repetitionOf(child, child.byAddress.get(from) as Block) !== undefined;
  return keys.map((key) => [`${call.address}${key}.${from}`, hasKeys ? to : to + key]);
}

const addressesOf = (blocks: readonly Block[]): string[] => blocks.map(({ address }) => address);

const KINDS: Record<string, Kind> = {
  inline: {
    offered: localCalls,
    trial(context, call) {
      const child = calledBy(context, call);
      return {
        subject: call.address,
        operation: inlineModule(call.address),
        renames: (now) => [
          ...arrivals(child, child.blocks, context.module, now).flatMap((each) =>
            inlined(context, call, each),
          ),
          ...providerArrivals(call, child, context.module, now),
        ],
      };
    },
  },
  "move-in": {
    offered: (entry) => (entry.module.blocks.filter(canRelocate).length > 1 ? localCalls(entry) : []),
    trial(context, call) {
      const blocks = selectionIn(context.module, random).filter((block) => block !== call);
      if (blocks.length === 0) return this.trial(context, call);
      return {
        subject: `${addressesOf(blocks).join(" ")} into ${call.address}`,
        operation: moveIntoModule(addressesOf(blocks), call.address),
        renames: (now) =>
          arrivals(context.module, blocks, calledBy(context, call), now).map(([from, to]) => [
            from,
            `${call.address}.${to}`,
          ]),
      };
    },
  },
  "move-out": {
    offered: localCalls,
    trial(context, call) {
      const child = calledBy(context, call);
      const blocks = selectionIn(child, random);
      return {
        subject: `${addressesOf(blocks).join(" ")} out of ${call.address}`,
        operation: inModule(child.dir, moveOutOfModule(addressesOf(blocks))),
        renames: (now) =>
          arrivals(child, blocks, context.module, now).map(([from, to]) => [`${call.address}.${from}`, to]),
      };
    },
  },
  repeat: {
    offered: ({ module }) => module.blocks.filter((block) => canRepeat({ module }, block)),
    trial(_, { address }) {
      const code = random.pick(["1", "true ? 1 : 0", 'toset(["a"])']) ?? "";
      const isCount = !code.startsWith("toset");
      return {
        subject: `${address} with ${code}`,
        operation: makeRepeat(
          address,
          isCount ? { argument: "count", code } : { argument: "for_each", code, key: "a" },
        ),
        renames: () => [[address, `${address}[${isCount ? 0 : '"a"'}]`]],
      };
    },
  },
  "for-each": {
    offered: ({ module }) => module.blocks.filter(({ body }) => attributeOf(body, "count")),
    trial({ module }, block) {
      const shape = countShapeOf(block);
      // Against the alphabet, so that any sorting by key shows.
      const keys = Array.from(
        { length: shape?.kind === "number" ? shape.length : 0 },
        (_, index) => `k${999 - index}`,
      );
      return {
        subject: block.address,
        operation: countToForEach(block.address, { keys }),
        renames: (now) => [
          ...keys.map((key, index): Rename => [`${block.address}[${index}]`, `${block.address}["${key}"]`]),
          ...now.module.blocks
            .filter(({ kind, id }) => kind === "moved" && !module.byId.has(id))
            .map((move): Rename => [argumentText(move, "from") ?? "", argumentText(move, "to") ?? ""]),
        ],
      };
    },
  },
  import: {
    offered: ({ module }) =>
      module.blocks.filter((block) => block.kind === "resource" && !repetitionOf(module, block)),
    trial: ({ module }, { address }) => ({
      subject: address,
      operation: importObject({ root: module.dir, to: address, id: 'a/${b}"' }),
    }),
  },
  removed: {
    offered: ({ module }) => module.blocks.filter(hasState),
    trial: (_, { address }) => ({ subject: address, operation: stopManaging([address]), gone: address }),
  },
  local: {
    offered: ({ module }) =>
      module.blocks.filter(
        ({ kind, body }) => !/^(variable|local|terraform|moved)$/.test(kind) && body.items.length > 0,
      ),
    trial(context, block) {
      const paths = argumentPaths(block.body);
      const path = random.pick(paths.filter((each) => !whyNotLocal(context, block, each))) ?? paths[0] ?? [];
      return {
        subject: `${block.address} ${path.join(".")}`,
        operation: extractLocal(block.address, path, { name: "extracted_value", everywhere: true }),
      };
    },
  },
};

const isUnder = (address: string, outer: string): boolean =>
  address.startsWith(outer) && /^(\.|\[|$)/.test(address.slice(outer.length));

function oldAddressBy(renames: readonly Rename[]): OldAddress {
  return (address) => {
    const [from, to] = renames.find((rename) => isUnder(address, rename[1])) ?? ["", ""];
    return from + address.slice(to.length);
  };
}

/** The same modules as Notepad saves them. */
function fromWindows({ project, module }: CorpusModule): Pick<CorpusModule, "project" | "module"> {
  const files = new Map(project.files);
  for (const { path, text } of moduleTree(project, module).flatMap((each) => each.files))
    if (path.endsWith(".tf"))
      files.set(path, `\uFEFF${text.replace(/^\uFEFF/, "").replace(/\r?\n/g, "\r\n")}`);
  const changed = openProject(files, project);
  return { project: changed, module: changed.module(module.dir) };
}

/** A comment may go only with a variable, an output, a setting or the `gone` block, and the notice must say so. */
function textFault(
  { document, module, project }: EditContext,
  { files, notice }: Transaction,
  gone?: Block,
): string | undefined {
  const written = [...files].flatMap(([path, text]) =>
    text === null ? [] : [{ path, text, old: document.files.get(path) }],
  );
  const sources = moduleTree(project, module).flatMap((each) => each.files);
  const isWindows = sources.every(({ text }) => !/(?<!\r)\n/.test(text));
  const wasFormatted = sources.every(({ syntax }) => isFormatted(syntax));
  for (const { path, text, old } of written) {
    if (isWindows && /(?<!\r)\n/.test(text)) return `${path} has a line that ends in LF`;
    if (text.lastIndexOf("\uFEFF") !== (old?.lastIndexOf("\uFEFF") ?? -1))
      return `the byte-order mark of ${path} changed`;
    if (wasFormatted && !isFormatted(parseFile(text))) return `${path} is no longer formatted`;
  }
  const kept = new Set(written.flatMap(({ text }) => commentsIn(text)));
  const mayGo = new Set(
    sources
      .flatMap(({ blocks }) => blocks)
      .flatMap(({ kind, segment }) =>
        /^(variable|output|terraform|provider)$/.test(kind) ? commentsIn(segment.text) : [],
      )
      .concat(gone ? commentsIn(gone.segment.text.slice(gone.syntax.start)) : []),
  );
  const lost = [...files.keys()]
    .flatMap((path) => commentsIn(document.files.get(path) ?? ""))
    .find((each) => !kept.has(each) && !(mayGo.has(each) && /\bcomments? go/.test(notice ?? "")));
  return lost && `lost the comment ${lost.slice(0, 100)}`;
}

const byTree = trees.map((tree) => [...modulesUnder([tree])]);
let faults = 0;
for (const [name, kind] of Object.entries(KINDS)) {
  if (values.only && !values.only.split(",").includes(name)) continue;
  const candidates = byTree
    .map((modules) => modules.filter((entry) => kind.offered(entry).length > 0))
    .filter((modules) => modules.length > 0);
  const counts = { refused: 0, same: 0, faulty: 0, judged: 0 };
  for (let index = 0; index < Number(values.count); index++) {
    const entry = random.pick(random.pick(candidates) ?? []);
    if (!entry) break;
    const before = await contextFor(random.below(4) === 0 ? fromWindows(entry) : entry);
    const block = random.pick(kind.offered(before)) as Block;
    const { subject, operation, renames, gone } = kind.trial(before, block);
    const report = (text: string): void =>
      console.log(`${name} ${index} ${entry.label} [${subject}]\n  ${text}`);
    const outcome = operation(before);
    if (outcome.kind === "refusal") {
      counts.refused++;
      report(`refused: ${outcome.reason}`);
      continue;
    }
    const now = await contextFor(after(before, outcome));
    const errors = ownErrors(now);
    const isGone = (address: string): boolean => gone !== undefined && isUnder(address, gone);
    let fault =
      previewDifference(before, now, oldAddressBy(renames?.(now) ?? []), isGone) ??
      (errors.length > 0 && errors.length > ownErrors(before).length
        ? errors.slice(0, 3).join("\n  ")
        : undefined) ??
      textFault(before, outcome, gone === undefined ? undefined : block);
    const real = values.terraform ? await addedRealErrors(entry, before, now) : undefined;
    if (real) {
      counts.judged++;
      fault ??= real[0];
    }
    counts[fault === undefined ? "same" : "faulty"]++;
    if (fault !== undefined) report(`FAULT: ${fault}`);
  }
  const judged = values.terraform ? `; terraform validate judged ${counts.judged}` : "";
  console.log(
    `== ${name}: ${counts.refused} refused, ${counts.same} the same, ${counts.faulty} faulty${judged}`,
  );
  faults += counts.faulty;
}
process.exitCode = faults > 0 ? 1 : 0;
