import { createHash } from "node:crypto";
import { join } from "node:path";
import { packKey } from "../../../src/schema/store";
import type { PackId } from "../../../src/schema/types";
import type { Configuration } from "./configuration";
import { Journal } from "./journal";
import { BATCH_SIZE, type Fragile, judge, type Verdict } from "./validate-blocks";
import { typeKey } from "./members";

/** The provider's complaints about one value: none if it passes, `null` if there is no telling. */
export type Answer = readonly string[] | null;

export function digest(text: string): string {
  return createHash("sha1").update(text).digest("base64url").slice(0, 16);
}

/** One provider version to question, and all that it has said so far. */
export class Prober {
  readonly answers: Journal<Answer>;
  private readonly verdicts: Journal<Verdict>;
  private readonly fragile: Fragile;

  constructor(
    readonly pack: PackId,
    journalDir?: string,
    readonly report: (progress: string) => void = () => undefined,
  ) {
    const file = (name: string): string | undefined => journalDir && join(journalDir, packKey(pack), name);
    this.answers = new Journal(file("answers.jsonl"));
    this.verdicts = new Journal(file("verdicts.jsonl"));
    this.fragile = new Journal(file("crashes.jsonl"));
  }

  /** Judges in batches, and hands over each batch as it ends. */
  async judgeEach<Probe extends Configuration>(
    probes: readonly Probe[],
    onBatch: (results: (readonly [Probe, Verdict])[]) => void,
  ): Promise<void> {
    const size = Math.ceil(probes.length / Math.ceil(probes.length / BATCH_SIZE));
    for (let start = 0; start < probes.length; start += size) {
      const batch = probes.slice(start, start + size);
      const verdicts = await judge(this.pack, batch, this.fragile);
      onBatch(batch.map((probe, i) => [probe, verdicts[i] ?? null]));
      this.report(`  ${start + batch.length} of ${probes.length} blocks`);
    }
  }

  /** Judges those configurations that were never judged before, and gives a way to look up any verdict. */
  async judgeAll(configurations: readonly Configuration[]): Promise<(of: Configuration) => Verdict> {
    const keyOf = ({ type, body, providerBody = "" }: Configuration): string =>
      digest(`${typeKey(type)}\n${body}${providerBody}`);
    const fresh = new Map(configurations.map((configuration) => [keyOf(configuration), configuration]));
    await this.judgeEach(
      [...fresh].filter(([key]) => this.verdicts.get(key) === undefined).map(([, each]) => each),
      (results) => this.verdicts.record(results.map(([each, verdict]) => [keyOf(each), verdict])),
    );
    return (configuration) => this.verdicts.get(keyOf(configuration)) ?? null;
  }
}
