// Puts many designs before Terraform, cdktf and Trivy at once. Nothing here has a network.
import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { exportFolder } from "../../../src/cli/export";
import { attributeOf } from "../../../src/hcl/path";
import type { PackId } from "../../../src/schema/types";
import { packageProgram, programPath } from "../../toolchain/install";
import { runIsolated } from "../../toolchain/isolation";
import { requiredProviders } from "../../toolchain/releases";
import {
  overrideSettings,
  type TerraformDiagnostic,
  unformattedFiles,
  withFiles,
} from "../../toolchain/terraform";
import { build } from "../cdktf/typescript";
import type { Design } from "./designer";

export type Designs = ReadonlyMap<string, Design>;

const GUID = "00000000-0000-0000-0000-000000000001";

/** A throwaway key. Older Azure providers take only RSA. */
function sshKey(): string {
  const { e = "", n = "" } = generateKeyPairSync("rsa", { modulusLength: 2048 }).publicKey.export({
    format: "jwk",
  });
  const fields = [
    Buffer.from("ssh-rsa"),
    Buffer.from(e, "base64url"),
    Buffer.from([0, ...Buffer.from(n, "base64url")]),
  ];
  return `ssh-rsa ${Buffer.concat(fields.flatMap((field) => [Buffer.from([0, 0, field.length >> 8, field.length]), field])).toString("base64")}`;
}

/** What a user would give for a variable, by its name. */
const VALUES: readonly (readonly [RegExp, string])[] = [
  [/_arn$/, "arn:aws:sqs:us-east-1:123456789012:name"],
  [/subscription_id/, GUID],
  [/resource_id$/, `/subscriptions/${GUID}/resourceGroups/a/providers/Microsoft.Storage/storageAccounts/abc`],
  [/subresource$/, "blob"],
  [/ssh/, sshKey()],
  [/public_image$/, "public.ecr.aws/example/app:1"],
  [/email$/, "team@example.com"],
  [/(domain|origin)$/, "example.com"],
  [/(script|results)$/, "s3://bucket/key"],
  [/certificate$/, "Y2VydGlmaWNhdGU="],
  [/password$/, "Example-0nly-Pa55"],
  [/./, "example"],
];

/** A mock makes up random text, where these must have a form. */
const MOCKS: Readonly<Record<string, string>> = {
  aws: `mock_data "aws_caller_identity" {\ndefaults = { account_id = "123456789012" }\n}`,
  google: `mock_data "google_storage_project_service_account" {\ndefaults = { member = "serviceAccount:a@example.com" }\n}`,
  azurerm: `mock_data "azurerm_client_config" {\ndefaults = { tenant_id = "${GUID}", object_id = "${GUID}" }\n}`,
};

function inputsOf({ context: { module } }: Design): string {
  return module.blocks
    .filter(({ kind, body }) => kind === "variable" && !attributeOf(body, "default"))
    .map(({ name }) => `${name} = "${VALUES.find(([pattern]) => pattern.test(name))?.[1]}"\n`)
    .join("");
}

/** Each design in a folder of its own. */
function folders(
  designs: Designs,
  more: (design: Design) => Record<string, string> = () => ({}),
): Map<string, string> {
  return new Map(
    [...designs.values()].flatMap((design, index) =>
      Object.entries({ ...design.files, ...more(design) }).map(
        ([path, text]) => [`d${index}/${path}`, text] as const,
      ),
    ),
  );
}

/** Each design is a module of one root. A mock can't stand in for a module's own provider block, so those are left out. */
function batch(designs: Designs, provider: PackId): Map<string, string> {
  const files = new Map<string, string>();
  const calls = [...designs.values()].map((design, index) => {
    const { module, document } = design.context;
    const providers = module.blocks.filter(({ kind }) => kind === "provider");
    for (const [path, text] of document.files)
      files.set(
        `d${index}/${path}`,
        providers.reduce((rest, { segment }) => rest.replace(segment.text, ""), text),
      );
    return `module "d${index}" {\n  source = "./d${index}"\n${inputsOf(design)}}\n`;
  });
  return files.set("main.tf", [requiredProviders([provider]), ...calls].join("\n"));
}

function nameIn(designs: Designs, path: string | undefined): string {
  return [...designs.keys()][Number(/\bd(\d+)\b/.exec(path ?? "")?.[1])] ?? "all";
}

export interface Verdict {
  readonly faults: string[];
  /** How many resource instances the plan has. */
  readonly planned: number;
}

/** The errors of `terraform validate`, its warnings about what is deprecated, and the errors of a mocked plan. */
export async function terraformVerdict(designs: Designs, provider: PackId): Promise<Verdict> {
  const cloud = provider.source.split("/")[1] ?? "";
  const files = batch(designs, provider)
    .set("rc", await overrideSettings([provider]))
    .set(
      "plan.tftest.hcl",
      `mock_provider "${cloud}" {\n${MOCKS[cloud]}\n}\nrun "plan" {\n  command = plan\n}\n`,
    );
  const terraform = await programPath();
  const describe = (step: string, { summary, detail, range, address }: TerraformDiagnostic): string =>
    `${step}: ${nameIn(designs, range?.filename)}: ${address?.replace(/^module\.d\d+\./, "") ?? range?.filename}: ${summary} ${detail}`;
  return withFiles(files, async (dir) => {
    await runIsolated([terraform, "get"], { cwd: dir });
    const validation = await runIsolated([terraform, "validate", "-json"], { cwd: dir });
    if (!validation.stdout.startsWith("{")) throw new Error(`validate failed:\n${validation.stderr}`);
    const { diagnostics, valid } = JSON.parse(validation.stdout) as {
      diagnostics: TerraformDiagnostic[];
      valid: boolean;
    };
    const faults = diagnostics.filter(({ range }) => range).map((each) => describe("validate", each));
    if (!valid) return { faults: faults.length > 0 ? faults : [validation.stdout], planned: 0 };
    const { stdout, stderr, status } = await runIsolated([terraform, "test", "-verbose", "-json"], {
      cwd: dir,
    });
    const lines = stdout.split("\n");
    const errors = lines
      .filter((line) => line.includes('"severity":"error"'))
      .map((line) => describe("plan", (JSON.parse(line) as { diagnostic: TerraformDiagnostic }).diagnostic));
    if (status !== 0 && errors.length === 0) errors.push(`plan: ${stderr}`);
    return { faults: [...faults, ...errors], planned: stdout.split('"actions":["create"]').length - 1 };
  });
}

export function formatFaults(designs: Designs): Promise<string[]> {
  return withFiles(folders(designs), async (dir) =>
    (await unformattedFiles(dir)).map((path) => `fmt: ${nameIn(designs, path)}: ${path}`),
  );
}

export interface Finding {
  readonly design: string;
  readonly id: string;
  readonly text: string;
}

interface TrivyReport {
  readonly Results?: readonly {
    readonly Target: string;
    readonly Misconfigurations?: readonly {
      readonly ID: string;
      readonly Message: string;
      readonly CauseMetadata: { readonly StartLine?: number };
    }[];
  }[];
}

/** High and critical ones, by the checks that are built into the program. */
export async function trivyFindings(designs: Designs): Promise<Finding[]> {
  const trivy = await packageProgram("trivy", "0.70.0");
  const flags =
    "--quiet --skip-check-update --skip-version-check --disable-telemetry --misconfig-scanners terraform --timeout 30m";
  // Trivy passes over what it can't evaluate in silence, so each design gets one fault that it must report.
  const files = folders(designs, (design) => ({
    "canary.tf": 'resource "aws_sqs_queue" "canary" {}\n',
    "terraform.tfvars": inputsOf(design),
  }));
  const all = await withFiles(files, async (dir) => {
    const { stdout, stderr } = await runIsolated(
      [trivy, "config", ...flags.split(" "), "--severity", "HIGH,CRITICAL", "--format", "json", "."],
      { cwd: dir },
    );
    if (!stdout.startsWith("{")) throw new Error(`Trivy failed:\n${stderr}`);
    return ((JSON.parse(stdout) as TrivyReport).Results ?? []).flatMap(({ Target, Misconfigurations = [] }) =>
      Misconfigurations.map(({ ID, Message, CauseMetadata: { StartLine = 0 } }) => {
        const header = files
          .get(Target)
          ?.split("\n")
          .slice(0, StartLine)
          .findLast((line) => line.startsWith("resource"));
        return {
          design: nameIn(designs, Target),
          id: ID,
          text: `${header
            ?.split('"')
            .filter((_, index) => index % 2)
            .join(".")}: ${Message}`,
        };
      }),
    );
  });
  const isCanary = ({ text }: Finding): boolean => text.startsWith("aws_sqs_queue.canary");
  const unread = [...designs.keys()].filter(
    (name) => !all.some((each) => each.design === name && isCanary(each)),
  );
  return [
    ...all.filter((each) => !isCanary(each)),
    ...unread.map((design) => ({ design, id: "", text: "It was not scanned." })),
  ];
}

/** Each design is exported, compiled strictly against the real bindings, and synthesized. */
export function exportFaults(designs: Designs): Promise<string[]> {
  return withFiles(folders(designs), async (work) => {
    const faults: string[] = [];
    const outs: string[] = [];
    for (const name of designs.keys()) {
      const [dir, out] = [join(work, `d${outs.length}`), join(work, `out${outs.length}`)];
      const { problemLines } = await exportFolder({ dir, to: "cdktf", out, force: false, schemaFiles: [] });
      faults.push(...problemLines.map((line) => `export: ${name}: ${line}`));
      outs.push(out);
    }
    const names = [...designs.keys()];
    const builds = await build(outs, "cdktf");
    return [
      ...faults,
      ...builds.flatMap((built, index) =>
        built.failed ? [`${built.failed}: ${names[index]}: ${built.message}`] : [],
      ),
    ];
  });
}
