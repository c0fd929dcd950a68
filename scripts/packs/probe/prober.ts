import { createHash } from "node:crypto";
import { join } from "node:path";
import { packKey } from "../../../src/schema/store";
import type { PackId } from "../../../src/schema/types";
import type { Configuration } from "./configuration";
import { Journal } from "./journal";
import { BATCH_SIZE, type CrashingTypes, validateBlocks, type BlockErrors } from "./validate-blocks";
import { typeKey } from "./members";

/** The provider's errors about one value: none if it passes, `null` if the probe was inconclusive. */
export type ProviderResponse = readonly string[] | null;

export function digest(text: string): string {
  return createHash("sha1").update(text).digest("base64url").slice(0, 16);
}

/** Validates blocks with one provider version, and caches the results. */
export class Prober {
  readonly responses: Journal<ProviderResponse>;
  private readonly results: Journal<BlockErrors>;
  private readonly crashing: CrashingTypes;

  constructor(
    readonly pack: PackId,
    journalDir?: string,
    readonly report: (progress: string) => void = () => undefined,
  ) {
    const file = (name: string): string | undefined => journalDir && join(journalDir, packKey(pack), name);
    this.responses = new Journal(file("responses.jsonl"));
    this.results = new Journal(file("results.jsonl"));
    this.crashing = new Journal(file("crashes.jsonl"));
  }

  /** Calls `onBatch` with each batch's results as soon as it ends. */
  async validateInBatches<Probe extends Configuration>(
    probes: readonly Probe[],
    onBatch: (results: (readonly [Probe, BlockErrors])[]) => void,
  ): Promise<void> {
    const size = Math.ceil(probes.length / Math.ceil(probes.length / BATCH_SIZE));
    for (let start = 0; start < probes.length; start += size) {
      const batch = probes.slice(start, start + size);
      const results = await validateBlocks(this.pack, batch, this.crashing);
      onBatch(batch.map((probe, i) => [probe, results[i] ?? null]));
      this.report(`  ${start + batch.length} of ${probes.length} blocks`);
    }
  }

  /** Validates the configurations that are not cached yet, and returns a lookup of the errors of each. */
  async validateCached(
    configurations: readonly Configuration[],
  ): Promise<(of: Configuration) => BlockErrors> {
    const keyOf = ({ type, body, providerBody = "" }: Configuration): string =>
      digest(`${typeKey(type)}\n${body}${providerBody}`);
    const fresh = new Map(configurations.map((configuration) => [keyOf(configuration), configuration]));
    await this.validateInBatches(
      [...fresh].filter(([key]) => this.results.get(key) === undefined).map(([, each]) => each),
      (results) => this.results.record(results.map(([each, result]) => [keyOf(each), result])),
    );
    return (configuration) => this.results.get(keyOf(configuration)) ?? null;
  }
}
