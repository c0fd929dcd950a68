/** Compares the forecast of random edits with real plans against really applied state. */
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { packsOnDisk } from "../../../src/cli/schemas";
import { readPlanOrState } from "../../../src/io/plans/read";
import { comparePreviews, compareWithState } from "../../../src/terraform/changes/compare";
import type { Change } from "../../../src/terraform/changes/types";
import { actionsOf, isChanged, isDestructive } from "../../../src/terraform/changes/wording";
import type { PreviewInputs } from "../../../src/terraform/preview/types";
import { openProject } from "../../../src/terraform/project";
import { loadSchemas } from "../../../src/terraform/providers/lookup";
import type { Random } from "../../sweep/random";
import { release } from "../../toolchain/releases";
import { overrideSettings, run, type TerraformDiagnostic, withFiles } from "../../toolchain/terraform";
import { randomConfiguration } from "./configurations";
import { randomEdit } from "./edits";
import { print, type Printed, rootFiles } from "./print";

export const PROVIDERS = ["random", "null", "local", "time", "tls"].map((name) => release(name));

export interface Case {
  readonly name: string;
  readonly edits: readonly string[];
  readonly before: Printed;
  readonly after: Printed;
}

/** One to three edits, of which at least one changes the text. */
export function randomCase(random: Random, name: string): Case {
  const configuration = randomConfiguration(random);
  const before = print(configuration);
  const edits: string[] = [];
  const wanted = 1 + random.below(3);
  for (let text = JSON.stringify(before); edits.length < wanted; ) {
    const edit = randomEdit(random, configuration, `n${edits.length}`);
    const edited = JSON.stringify(print(configuration));
    if (edited !== text) edits.push(edit);
    text = edited;
  }
  return { name, edits, before, after: print(configuration) };
}

export interface Planned {
  /** The names of the cases that Terraform refused, each with its first error. */
  readonly refused: Readonly<Record<string, string>>;
  readonly state: string;
  readonly plan: string;
}

function filesOf(cases: readonly Case[], side: (each: Case) => Printed): Map<string, string> {
  return rootFiles(new Map(cases.map((each) => [each.name, side(each)])));
}

const EMPTY: Printed = { top: "", child: "", imports: "" };

/** Applies the cases as they are before their edits, and plans them as they are after. */
export function realPlan(cases: readonly Case[]): Promise<Planned> {
  return withFiles({}, async (dir) => {
    const refused: Record<string, string> = {};
    const env = { TF_CLI_CONFIG_FILE: join(dir, "rc"), GOGC: "400", GOMAXPROCS: "1" };
    await writeFile(env.TF_CLI_CONFIG_FILE, await overrideSettings(PROVIDERS));
    const untilAccepted = async (side: "before" | "after", args: readonly string[]): Promise<void> => {
      for (;;) {
        for (const [path, text] of filesOf(cases, (each) => (each.name in refused ? EMPTY : each[side]))) {
          await mkdir(dirname(join(dir, path)), { recursive: true });
          await writeFile(join(dir, path), text);
        }
        await rm(join(dir, ".terraform"), { recursive: true, force: true });
        await run(dir, ["get"], { env });
        const { status, stdout, stderr } = await run(
          dir,
          [...args, "-json", "-lock=false", "-refresh=false"],
          { env },
        );
        if (status === 0) return;
        const known = Object.keys(refused).length;
        for (const line of stdout.split("\n").filter((each) => each.includes('"@level":"error"'))) {
          const { diagnostic } = JSON.parse(line) as { diagnostic?: TerraformDiagnostic };
          for (const [name] of JSON.stringify(diagnostic ?? "").matchAll(/\bcase\d+/g))
            refused[name] ??= `${side}: ${diagnostic?.summary}`;
        }
        if (Object.keys(refused).length === known)
          throw new Error(`terraform ${args[0]} failed:\n${stdout.slice(-3000)}${stderr}`);
      }
    };
    await untilAccepted("before", ["apply", "-auto-approve"]);
    // Files of one name overwrite each other, which a refresh would take for drift.
    await untilAccepted("after", ["plan", "-out=plan"]);
    const { stdout: plan } = await run(dir, ["show", "-json", "plan"], { env });
    return { refused, state: await readFile(join(dir, "terraform.tfstate"), "utf8"), plan };
  });
}

export interface Verdict {
  readonly case: Case;
  /** The instances that change in the plan or in the forecast. */
  readonly changed: number;
  /** For each instance whose action differs. A "may" counts as the action that it warns of. */
  readonly differences: readonly string[];
  /** The destructions and replacements that the forecast doesn't have. */
  readonly missed: number;
  readonly destructions: number;
  readonly uncertain: number;
  /** The differences that were not marked as "may". */
  readonly wrong: number;
}

interface RealChange {
  readonly address: string;
  readonly previous_address?: string;
  readonly mode: string;
  readonly change: { readonly actions: readonly string[]; readonly importing?: unknown };
}

function verdictOf(each: Case, real: readonly RealChange[], forecast: readonly Change[]): Verdict {
  const isOwn = ({ address, mode }: { address: string; mode: string }): boolean =>
    mode === "managed" && address.startsWith(`module.${each.name}.`);
  const describe = (actions: readonly string[], from: string | undefined, imported: unknown): string =>
    `${actions.join("+")}${from ? ` from ${from}` : ""}${imported ? " imported" : ""}`;
  const theirs = new Map(real.filter(isOwn).map((change) => [change.address, change]));
  const ours = new Map(forecast.filter(isOwn).map((change) => [change.address, change]));
  const verdict = {
    case: each,
    changed: 0,
    differences: [] as string[],
    missed: 0,
    destructions: 0,
    uncertain: 0,
    wrong: 0,
  };
  for (const address of new Set([...theirs.keys(), ...ours.keys()])) {
    const [planned, told] = [theirs.get(address), ours.get(address)];
    const expected = planned
      ? describe(planned.change.actions, planned.previous_address, planned.change.importing)
      : "absent";
    const found = told ? describe(actionsOf(told), told.previousAddress, told.imported) : "absent";
    const destroys = planned?.change.actions.includes("delete") ?? false;
    verdict.changed += Number(expected !== "no-op" || (told !== undefined && isChanged(told)));
    verdict.destructions += Number(destroys);
    verdict.missed += Number(destroys && !(told && isDestructive(told)));
    verdict.uncertain += Number(told?.uncertain ?? false);
    verdict.wrong += Number(expected !== found && !told?.uncertain);
    if (expected !== found)
      verdict.differences.push(
        `${address}: ${expected} in the plan, ${told?.uncertain ? "may " : ""}${found} in the forecast`,
      );
  }
  return verdict;
}

/** The forecast from the code before the edit, and the one from the state. */
export async function verdictsOf(
  all: readonly Case[],
  { refused, state, plan }: Planned,
): Promise<Record<"code" | "state", Verdict[]>> {
  const cases = all.filter(({ name }) => !(name in refused));
  const packs = packsOnDisk();
  const inputsOf = async (side: "before" | "after"): Promise<PreviewInputs> => {
    const project = openProject(filesOf(cases, (each) => each[side]));
    return { project, dir: "", schemas: await loadSchemas(packs, project, "") };
  };
  const [before, after] = [await inputsOf("before"), await inputsOf("after")];
  const recorded = await readPlanOrState("terraform.tfstate", Buffer.from(state), packs);
  if (recorded.kind !== "state") throw new Error("The state was not read as one.");
  const real = (JSON.parse(plan) as { resource_changes: RealChange[] }).resource_changes;
  const judge = ({ changes }: { changes: readonly Change[] }): Verdict[] =>
    cases.map((each) => verdictOf(each, real, changes));
  return {
    code: judge(comparePreviews(before, after)),
    state: judge(compareWithState(recorded.state, after)),
  };
}
