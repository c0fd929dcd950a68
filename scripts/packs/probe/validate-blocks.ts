import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PackId } from "../../../src/schema/types";
import { requiredProviders } from "../../toolchain/releases";
import { type TerraformDiagnostic, validateWith, withFiles } from "../../toolchain/terraform";
import { type Configuration, configure, fileText } from "./configuration";
import { Journal } from "./journal";
import { type ProbedType, typeKey } from "./members";

/** An error's line in its file, and its summary and detail. */
export type LineError = readonly [line: number, text: string];

/** `null` when the provider crashed instead of responding. */
export type BlockErrors = readonly LineError[] | null;

/** Starting a provider costs as much as two thousand blocks, and far larger batches slow Terraform down. */
export const BATCH_SIZE = 8000;

const CRASH = /^(?:Plugin did not respond|Plugin error|Request cancelled)$/;

/** Terraform parses a file again for each message about it, so each block gets its own, without long texts. */
function writeProbes(dir: string, pack: PackId, configurations: readonly Configuration[]): void {
  const locals = new Map<string, string>();
  const shorten = (literal: string): string => {
    if (literal.length < 100) return literal;
    if (!locals.has(literal)) locals.set(literal, `text${locals.size}`);
    return `local.${locals.get(literal)}`;
  };
  configurations.forEach((each, i) =>
    writeFileSync(join(dir, `${i}.tf`), fileText(each, `probe${i}`).replace(/"(?:[^"\\]|\\.)*"/g, shorten)),
  );
  const definitions = [...locals].map(([literal, name]) => `${name} = ${literal}\n`).join("");
  const main = `${requiredProviders([pack])}variable "unknown" {}\nlocals {\n${definitions}}\n`;
  writeFileSync(join(dir, "main.tf"), main);
}

async function validateBatch(
  pack: PackId,
  configurations: readonly Configuration[],
): Promise<{ results: BlockErrors[]; stackTrace: string }> {
  return withFiles({}, async (dir) => {
    writeProbes(dir, pack, configurations);
    const { diagnostics, stderr } = await validateWith(dir, [pack], { GOGC: "400" });
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    return { results: errorsByBlock(errors, configurations.length), stackTrace: stderr };
  });
}

function errorsByBlock(diagnostics: readonly TerraformDiagnostic[], count: number): BlockErrors[] {
  const results = Array.from({ length: count }, (): LineError[] | null => []);
  for (const { summary, detail, range } of diagnostics) {
    const index = Number.parseInt(range?.filename ?? "", 10);
    if (!range || Number.isNaN(index)) {
      if (CRASH.test(summary)) return results.map((result) => (result?.length ? result : null));
      throw new Error(`Terraform refused a batch of probes: ${summary}. ${detail}`);
    }
    if (CRASH.test(summary)) results[index] = null;
    else results[index]?.push([range.start.line, detail === "" ? summary : `${summary}: ${detail}`]);
  }
  return results.map((result) => result?.sort((a, b) => a[0] - b[0] || Number(a[1] > b[1]) - 0.5) ?? null);
}

/** By `typeKey`, the types that have crashed the provider, most often by reading a required argument that was null. */
export type CrashingTypes = Journal<true>;

/** How many times one type's blocks are halved in search of those that crash the provider. */
const MOST_HALVINGS = 4;

function halves<Item>(items: readonly Item[]): Item[][] {
  return [items.slice(0, items.length / 2), items.slice(items.length / 2)];
}

/** Separates the types most likely to have crashed: a provider's source files are named after its services and types. */
function split(types: readonly ProbedType[], stackTrace: string, crashing: CrashingTypes): ProbedType[][] {
  const [, service = "?", file = "?"] = /\/services?\/(\w+)\/(\w+)\.go/.exec(stackTrace) ?? [];
  const isInService = ({ name }: ProbedType): boolean => name.replaceAll("_", "").includes(service);
  const heuristics = [
    (type: ProbedType): boolean => isInService(type) && type.name.endsWith(file),
    isInService,
    (type: ProbedType): boolean => crashing.get(typeKey(type)) === true,
  ];
  const isSuspect = heuristics.find((test) => types.some(test) && !types.every(test));
  return isSuspect ? [types.filter(isSuspect), types.filter((type) => !isSuspect(type))] : halves(types);
}

/** Smaller batches in which to try again the blocks that were lost to a crash. */
function regroup(
  lost: readonly Configuration[],
  stackTrace: string,
  crashing: CrashingTypes,
  halvings: number,
): Configuration[][] {
  const types = [...new Set(lost.map(({ type }) => type))];
  const [only, ...others] = types;
  if (others.length > 0) {
    return split(types, stackTrace, crashing).map((group) => lost.filter(({ type }) => group.includes(type)));
  }
  if (!only || crashing.get(typeKey(only)))
    return lost.length > 1 && halvings < MOST_HALVINGS ? halves(lost) : [];
  crashing.record([[typeKey(only), true]]);
  return [[...lost]];
}

/** The real provider's errors for each block. After a crash, the batch is split to find the cause. */
export async function validateBlocks(
  pack: PackId,
  configurations: readonly Configuration[],
  crashing: CrashingTypes = new Journal(),
  halvings = 0,
): Promise<BlockErrors[]> {
  if (configurations.length === 0) return [];
  const safe = configurations.map((each) =>
    crashing.get(typeKey(each.type)) ? configure(each.type, each.settings, "known") : each,
  );
  const { results, stackTrace } = await validateBatch(pack, safe);
  if (!results.includes(null)) return results;
  const isOneType = configurations.every(({ type }) => type === configurations[0]?.type);
  const lost = configurations.filter((_, i) => results[i] === null);
  const positions = new Map(configurations.map((configuration, i) => [configuration, i]));
  for (const part of regroup(lost, stackTrace, crashing, halvings)) {
    const retried = await validateBlocks(pack, part, crashing, isOneType ? halvings + 1 : 0);
    part.forEach((configuration, i) => (results[positions.get(configuration) ?? -1] = retried[i] ?? null));
  }
  return results;
}
