import { isMergedOverride } from "../../terraform/graph/edges";
import { dirOf } from "../../terraform/paths";
import type { Block, Module, ModuleInProject } from "../../terraform/types";

/** Other modules are parsed only to be searched, so a word that half a large tree has must not parse it all. */
const MAX_OTHER_MODULES = 20;
/** After the six ways in which an address can match. */
const RANK = { inFileName: 6, inText: 7 };

function rankOf(block: Block, query: string, words: readonly string[]): number | undefined {
  const hasWords = (text: string): boolean => words.every((word) => text.includes(word));
  const address = block.address.toLowerCase();
  if (!hasWords(address)) {
    if (hasWords(`${address} ${block.file.toLowerCase()}`)) return RANK.inFileName;
    return block.kind !== "local" && hasWords(block.segment.text.toLowerCase()) ? RANK.inText : undefined;
  }
  const [name, lower] = [block.name.toLowerCase(), query.toLowerCase()];
  return [
    block.address === query,
    address === lower,
    name === lower,
    address.startsWith(lower),
    name.startsWith(lower),
    true,
  ].indexOf(true);
}

/** The blocks that match, by address or name first, then by file or by anything in their text. An exact address is first. */
export function findBlocks(module: Module, text: string): Block[] {
  const query = text.trim();
  const words = query.toLowerCase().split(/\s+/);
  return module.blocks
    .filter((block) => !isMergedOverride(module, block))
    .flatMap((block) => {
      const rank = query === "" ? 0 : rankOf(block, query, words);
      return rank === undefined ? [] : [{ block, rank }];
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ block }) => block);
}

/** The folders of other modules in which some file has every name of a query. */
function dirsMentioning({ project, module }: ModuleInProject, query: string): string[] {
  // An address starts with a word that its block's header may lack, or spell out: `var.a`.
  const names = query.replace(/^(var|local)\./, "").match(/[\w-]+/g) ?? [];
  if (names.length === 0) return [];
  const patterns = names.map((name) => new RegExp(name, "i"));
  const dirs = new Set<string>();
  for (const [path, text] of project.files) {
    if (dirs.size === MAX_OTHER_MODULES) break;
    if (dirOf(path) !== module.dir && patterns.every((pattern) => pattern.test(text))) dirs.add(dirOf(path));
  }
  return [...dirs];
}

/** The open module's matches, those inside its expanded calls, and then those of other modules. An exact address is first. */
export function findInProject(scope: ModuleInProject, text: string, inner: readonly Block[] = []): Block[] {
  const query = text.trim();
  const modules = [
    scope.module,
    { ...scope.module, blocks: inner },
    ...dirsMentioning(scope, query).map((dir) => scope.project.module(dir)),
  ];
  const isExact = ({ address }: Block): number => Number(address === query);
  return modules.flatMap((module) => findBlocks(module, query)).sort((a, b) => isExact(b) - isExact(a));
}
