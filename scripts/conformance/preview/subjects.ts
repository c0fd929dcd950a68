// Prepares a root for comparison, and keeps its working copy, inputs and plan in the cache.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readProject } from "../../../src/cli/folder/read-project";
import { packsOnDisk } from "../../../src/cli/schemas";
import { validateFolder } from "../../../src/cli/validation/report";
import { stringValue } from "../../../src/hcl/literal";
import { attributeOf } from "../../../src/hcl/path";
import { satisfies } from "../../../src/schema/versions";
import { openProject } from "../../../src/terraform/project";
import { CACHE_DIR } from "../../toolchain/cache";
import { PROGRAMS } from "../../toolchain/releases";
import { dataMocks, mockFile, variableFile } from "./inputs";
import { mockedPlan, type Plan } from "./plan";
import { providersFor } from "./providers";
import { type Call, callsUnder, hashOf, type Root } from "./roots";
import { makeWorkingCopy } from "./working-copy";

export const SUBJECTS_DIR = join(CACHE_DIR, "preview", "roots");
const CLOUDS = ["aws", "google", "azurerm"];
/** It is written last, so a folder without it was interrupted. */
const OUTCOME_FILE = "outcome.json";

export interface Subject {
  readonly name: string;
  readonly cloud: string;
  readonly hasModules: boolean;
  /** The root in the working copy. */
  readonly dir: string;
  readonly variableFile: string;
  readonly mockFile: string;
  readonly planFile: string;
}

export interface Skipped {
  readonly name: string;
  readonly reason: string;
}

export type Outcome = Subject | Skipped;

export function isSubject(outcome: Outcome): outcome is Subject {
  return "planFile" in outcome;
}

export function planOf({ planFile }: Subject): Plan {
  return JSON.parse(readFileSync(planFile, "utf8")) as Plan;
}

/** What shows in the text alone that there can be no mocked plan, or that one could do something real. */
function obstacleIn(calls: readonly Call[]): string | undefined {
  const blocks = calls.flatMap(({ module }) => module.blocks);
  if (!blocks.some(({ kind }) => kind === "resource")) return "It has no resources";
  if (calls.slice(1).some(({ module }) => module.blocks.some(({ kind }) => kind === "provider")))
    return "A called module configures its own provider, which can't be mocked";
  if (blocks.some(({ type }) => type === "terraform_remote_state")) return "It reads another state";
  if (blocks.some(({ kind }) => kind === "import" || kind === "ephemeral"))
    return "Mocks can't import or open ephemeral resources";
  const allowsTerraform = blocks
    .filter(({ kind }) => kind === "terraform")
    .every(({ body }) =>
      satisfies(PROGRAMS.terraform.version, stringValue(attributeOf(body, "required_version")?.value) ?? ""),
    );
  return allowsTerraform ? undefined : "It needs another version of Terraform";
}

/** Terraform takes seconds to say what `validate` finds at once. A warning may mean another release of the provider. */
async function validationErrorIn(dir: string): Promise<string | undefined> {
  const { diagnostics } = await validateFolder(readProject(dir), packsOnDisk());
  const fault = diagnostics.find(
    ({ severity, summary }) =>
      severity === "error" ||
      /^(Unsupported (argument|block type)|Invalid (resource type|data source))$/.test(summary),
  );
  return fault && `Not valid: ${fault.summary}: ${fault.detail}`;
}

async function planCopy(name: string, calls: readonly Call[], folder: string): Promise<Outcome> {
  const dir = join(folder, "copy", name);
  makeWorkingCopy(calls, dir);
  // This marks the repository's top, up to which a configuration may read files.
  mkdirSync(join(folder, "copy", ".git"));
  const project = openProject(readProject(dir).files);
  const providers = await providersFor(project);
  if (typeof providers === "string") return { name, reason: providers };
  const invalid = await validationErrorIn(dir);
  if (invalid) return { name, reason: invalid };

  const cloud = CLOUDS.find((each) => providers.some(({ source }) => source.includes(`/${each}`))) ?? "none";
  const subject = {
    name,
    cloud,
    hasModules: calls.length > 1,
    dir,
    variableFile: join(folder, "inputs.tfvars"),
    mockFile: join(folder, "data.tfmock.hcl"),
    planFile: join(folder, "plan.json"),
  };
  const mocks = dataMocks(calls, providers, cloud);
  writeFileSync(subject.variableFile, variableFile(project, cloud));
  writeFileSync(subject.mockFile, mockFile(mocks));
  const plan = await mockedPlan({ ...subject, root: project.module(""), providers, mocks });
  if (typeof plan === "string") return { name, reason: `No plan: ${plan}` };
  writeFileSync(subject.planFile, JSON.stringify(plan));
  return subject;
}

function outcomeIn(folder: string): Outcome | undefined {
  const file = join(folder, OUTCOME_FILE);
  return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Outcome) : undefined;
}

export interface PrepareOptions {
  /** Folders of repositories that stand in for registry modules. */
  readonly checkouts: readonly string[];
  /** Try again where an earlier attempt gave no plan. */
  readonly retry?: boolean | undefined;
  readonly cacheDir?: string;
}

/** A root is planned again when its text or that of a module changes. Plans hold paths, so a copy never moves. */
export async function prepare({ name, dir }: Root, options: PrepareOptions): Promise<Outcome> {
  const calls = callsUnder(dir, options.checkouts);
  if (typeof calls === "string") return { name, reason: calls };
  const obstacle = obstacleIn(calls);
  if (obstacle) return { name, reason: obstacle };

  const folder = join(options.cacheDir ?? SUBJECTS_DIR, name.replaceAll("/", "+"));
  const texts = calls.flatMap(({ module }) => module.files.map(({ text }) => text));
  const digest = hashOf([PROGRAMS.terraform.version, ...texts].join("\n"));
  const known = outcomeIn(folder);
  if (known && "digest" in known && known.digest === digest && (isSubject(known) || !options.retry))
    return known;
  rmSync(folder, { recursive: true, force: true });
  const outcome = await planCopy(name, calls, folder);
  if (!isSubject(outcome)) rmSync(join(folder, "copy"), { recursive: true });
  writeFileSync(join(folder, OUTCOME_FILE), JSON.stringify({ ...outcome, digest }));
  return outcome;
}

export function cachedSubjects(): Subject[] {
  const folders = existsSync(SUBJECTS_DIR) ? readdirSync(SUBJECTS_DIR).sort() : [];
  return folders.flatMap((folder) => outcomeIn(join(SUBJECTS_DIR, folder)) ?? []).filter(isSubject);
}
