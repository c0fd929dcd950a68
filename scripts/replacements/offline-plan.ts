/** Plans many resources at once with a real provider, against a state that is written by hand, and with no network. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Path } from "../../src/hcl/ast";
import { BUILT_IN_SOURCE, providerName } from "../../src/schema/address";
import { packKey } from "../../src/schema/store";
import type { PackId } from "../../src/schema/types";
import { Journal } from "../packs/probe/journal";
import { rawProvider } from "../packs/schemas";
import { CACHE_DIR } from "../toolchain/cache";
import { programPath } from "../toolchain/install";
import { runIsolated } from "../toolchain/isolation";
import type { RunResult } from "../toolchain/process";
import { requiredProviders } from "../toolchain/releases";
import { overrideSettings, type TerraformDiagnostic, withFiles } from "../toolchain/terraform";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export type JsonObject = Record<string, Json>;

export interface Probe {
  readonly type: string;
  /** The resource's body. In it, `local.unknown` is known only after apply, and `var.one` is a list of one. */
  readonly body: string;
  /** Without one, the resource is created. */
  readonly state?: JsonObject | undefined;
}

export interface PlannedChange {
  readonly actions: readonly string[];
  readonly after: JsonObject;
  readonly after_unknown: JsonObject;
  readonly replace_paths?: readonly Path[] | undefined;
}

/** Terraform's time for each resource grows with their number, and starting a large provider takes seconds. */
const BATCH_SIZE = 700;

export const PLACE = {
  region: "us-east-1",
  project: "example-project",
  googleRegion: "us-central1",
  zone: "us-central1-a",
};

/** Made-up credentials, and whatever keeps a provider from trying them. */
const SETTINGS: Readonly<Record<string, string>> = {
  aws: `region = "${PLACE.region}"\naccess_key = "none"\nsecret_key = "none"\nmax_retries = 1\nskip_credentials_validation = true\nskip_requesting_account_id = true\nskip_metadata_api_check = true`,
  // In any other universe than Google's own, the provider does not ask who is signed in.
  google: `access_token = "none"\nuniverse_domain = "example.invalid"\nproject = "${PLACE.project}"\nregion = "${PLACE.googleRegion}"\nzone = "${PLACE.zone}"\nrequest_timeout = "1s"`,
};

function preamble(pack: PackId): string {
  const name = providerName(pack);
  const provider = `${requiredProviders([pack])}provider "${name}" {\n${SETTINGS[name] ?? ""}\n}\n`;
  // Validation comes before the plan, and one error in it stops everything. It can't see what a variable decides.
  return `${pack.source === BUILT_IN_SOURCE ? "" : provider}variable "one" { default = [0] }\nlocals { unknown = jsondecode(timestamp()) }\n`;
}

type Outcome = PlannedChange | { readonly error: string; readonly crashed?: boolean };
type Diagnostic = TerraformDiagnostic & { readonly snippet?: { readonly context?: string } };

function keyOf({ type, body, state }: Probe): string {
  return createHash("sha1")
    .update(JSON.stringify([type, body, state]))
    .digest("base64");
}

/** After a crash, every later request fails like this too. */
function isCutOff({ summary }: Diagnostic): boolean {
  return /^(Plugin did not respond|Request cancelled|Plugin error)/.test(summary);
}

function errorsIn({ stdout }: RunResult): Diagnostic[] {
  return stdout.split("\n").flatMap((line) => {
    const event = line.includes('"@level":"error"') ? (JSON.parse(line) as { diagnostic?: Diagnostic }) : {};
    return event.diagnostic ?? [];
  });
}

export class OfflinePlanner {
  readonly #outcomes: Journal<Outcome>;
  #versions: Promise<ReadonlyMap<string, number>> | undefined;

  constructor(
    private readonly pack: PackId,
    private readonly report: (progress: string) => void,
  ) {
    this.#outcomes = new Journal(join(CACHE_DIR, "plans", `${packKey(pack).replaceAll("/", "-")}.jsonl`));
  }

  crashedOn(probe: Probe): boolean {
    return "crashed" in (this.#outcomes.get(keyOf(probe)) ?? {});
  }

  /** Probes that the provider refuses are missing from the result, as are all of a type after a crash on one. */
  async plan(probes: readonly Probe[]): Promise<Map<Probe, PlannedChange>> {
    const keys = new Map(probes.map((probe) => [probe, keyOf(probe)]));
    const outcomeOf = (probe: Probe): Outcome | undefined => this.#outcomes.get(keys.get(probe) ?? "");
    for (let size = BATCH_SIZE; ; ) {
      const crashed = new Set(
        probes.flatMap((probe) => ("crashed" in (outcomeOf(probe) ?? {}) ? probe.type : [])),
      );
      const left = probes.filter((probe) => !outcomeOf(probe) && !crashed.has(probe.type));
      if (left.length === 0) break;
      const batch = left.slice(0, size);
      const outcomes = await this.#planBatch(batch);
      // Where nothing tells what the provider crashed on, smaller batches find it.
      if (outcomes.size === 0 && batch.length === 1)
        outcomes.set(batch[0] as Probe, { error: "No answer.", crashed: true });
      size = outcomes.size === 0 ? Math.ceil(batch.length / 4) : BATCH_SIZE;
      this.#outcomes.record([...outcomes].map(([probe, outcome]) => [keys.get(probe) ?? "", outcome]));
      this.report(`${outcomes.size} of ${batch.length} planned, ${left.length - outcomes.size} to go`);
    }
    return new Map(
      probes.flatMap((probe) => {
        const outcome = outcomeOf(probe);
        return outcome && "actions" in outcome ? [[probe, outcome]] : [];
      }),
    );
  }

  async #state(probes: readonly Probe[]): Promise<string> {
    const versions = await (this.#versions ??= schemaVersionsOf(this.pack));
    const host = this.pack.source === BUILT_IN_SOURCE ? "" : "registry.terraform.io/";
    const resources = probes.flatMap(({ type, state }, index) => {
      const instances = [{ schema_version: versions.get(type), attributes: state }];
      return state
        ? {
            mode: "managed",
            type,
            name: `p${index}`,
            provider: `provider["${host}${this.pack.source}"]`,
            instances,
          }
        : [];
    });
    return JSON.stringify({
      version: 4,
      terraform_version: "1.0.0",
      serial: 1,
      lineage: "probes",
      resources,
    });
  }

  async #planBatch(probes: readonly Probe[]): Promise<Map<Probe, Outcome>> {
    const files = {
      "main.tf": preamble(this.pack),
      // Terraform parses a file again for each error that it reports in it, and after a crash all are errors.
      ...Object.fromEntries(
        probes.map(({ type, body }, i) => [`${i}.tf`, `resource "${type}" "p${i}" {\n${body}\n}\n`]),
      ),
      "terraform.tfstate": await this.#state(probes),
      rc: await overrideSettings(this.pack.source === BUILT_IN_SOURCE ? [] : [this.pack]),
    };
    const probeAt = (address: string | undefined): Probe | undefined =>
      probes[Number(/\bp(\d+)\b/.exec(address ?? "")?.[1])];
    return withFiles(files, async (dir) => {
      const outcomes = new Map<Probe, Outcome>();
      // One at a time, a crash cuts off just one request for a plan.
      const planned = await terraformWithoutNetwork(dir, [
        "plan",
        "-refresh=false",
        "-lock=false",
        "-parallelism=1",
        "-json",
        "-out=plan",
      ]);
      for (const error of errorsIn(planned)) {
        const probe = probeAt(error.address ?? error.snippet?.context ?? error.detail);
        const text = `${error.summary}: ${error.detail}`;
        if (!probe && !isCutOff(error)) this.report(text.slice(0, 300));
        if (!probe || outcomes.has(probe)) continue;
        if (!isCutOff(error)) outcomes.set(probe, { error: text });
        else if (error.detail.includes("PlanResourceChange"))
          outcomes.set(probe, { error: planned.stderr.slice(0, 500), crashed: true });
      }
      if (!existsSync(join(dir, "plan"))) return outcomes;
      const shown = await terraformWithoutNetwork(dir, ["show", "-json", "plan"]);
      if (shown.status !== 0) throw new Error(`The plan can't be shown:\n${shown.stderr}`);
      const plan = JSON.parse(shown.stdout) as {
        resource_changes?: { address: string; change: PlannedChange }[];
      };
      for (const { address, change } of plan.resource_changes ?? []) {
        const { actions, after, after_unknown, replace_paths } = change;
        const probe = probeAt(address);
        if (probe && !outcomes.has(probe))
          outcomes.set(probe, { actions, after, after_unknown, replace_paths });
      }
      return outcomes;
    });
  }
}

async function schemaVersionsOf(pack: PackId): Promise<ReadonlyMap<string, number>> {
  const types = Object.entries((await rawProvider(pack)).resource_schemas ?? {});
  return new Map(types.map(([name, type]) => [name, (type as { version?: number }).version ?? 0]));
}

async function terraformWithoutNetwork(dir: string, args: readonly string[]): Promise<RunResult> {
  return runIsolated([await programPath(), ...args], { cwd: dir, env: { GOMAXPROCS: "1" } });
}
