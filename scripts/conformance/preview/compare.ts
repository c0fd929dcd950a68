// Runs `groundplan preview` on a prepared root, and compares the result with the plan.
import { fileURLToPath } from "node:url";
import { runProcess } from "../../toolchain/process";
import { type Plan, type ResourceChange, schemaKey } from "./plan";
import { planOf, type Subject } from "./subjects";
import { compareValues, type Finding } from "./values";

export const BUILT_PROGRAM = fileURLToPath(new URL("../../../bin/groundplan.js", import.meta.url));

export interface Preview {
  readonly resource_changes: readonly ResourceChange[];
  readonly unexpanded?: readonly { readonly address: string; readonly reason: string }[];
}

export interface Comparison {
  /** How many instances are in both. */
  readonly matched: number;
  /** The plan's instances that the preview lacks, each with the reason of the placeholder that stands for it. */
  readonly missing: readonly { readonly address: string; readonly reason: string | undefined }[];
  readonly extra: readonly string[];
  readonly findings: readonly (Finding & Pick<ResourceChange, "address" | "type">)[];
  /** What the program printed, if it reported errors in a root that Terraform plans. */
  readonly failure?: string;
}

function withoutKeys(address: string): string {
  return address.replace(/\[(\d+|"(\\.|[^"\\])*")\]/g, "");
}

/** A plan lists only the data sources that are read at apply, so the preview's others are no difference. */
export function comparePreview({ runs, schemas }: Plan, preview: Preview): Comparison {
  const [planned = [], again = planned] = runs;
  const previewed = new Map(preview.resource_changes.map((change) => [change.address, change]));
  const addresses = new Set(planned.map(({ address }) => address));
  const missing = [...addresses]
    .filter((address) => !previewed.has(address))
    .map((address) => ({
      address,
      reason: preview.unexpanded?.find((placeholder) =>
        `${withoutKeys(address)}.`.startsWith(`${withoutKeys(placeholder.address)}.`),
      )?.reason,
    }));
  const extra = preview.resource_changes
    .filter((change) => change.mode === "managed")
    .filter((change) => !addresses.has(change.address) || previewed.get(change.address) !== change)
    .map(({ address }) => address);
  const findings = planned.flatMap((change, index) => {
    const { address, type } = change;
    const found = compareValues(change, again[index], previewed.get(address), schemas[schemaKey(change)]);
    return found.map((finding) => ({ ...finding, address, type }));
  });
  return { matched: planned.length - missing.length, missing, extra, findings };
}

export async function judge(subject: Subject, program = BUILT_PROGRAM): Promise<Comparison> {
  const { dir, variableFile, mockFile } = subject;
  const args = [program, "preview", dir, "--json", "--var-file", variableFile, "--mock", mockFile];
  // Terraform ran in the root too, which `path.cwd` and `abspath` show.
  const { status, stdout, stderr } = await runProcess(process.execPath, args, { cwd: dir });
  const preview = stdout.startsWith("{") ? (JSON.parse(stdout) as Preview) : { resource_changes: [] };
  const comparison = comparePreview(planOf(subject), preview);
  return status === 0 ? comparison : { ...comparison, failure: `Exit status ${status}. ${stderr.trim()}` };
}
