/** Reads a plan or a state. No message from here quotes the file, since it holds secrets. */
import type { SchemaSource } from "../../schema/types";
import type { Comparison, State } from "../../terraform/changes/types";
import { isFields } from "../../terraform/read-json";
import { contentKind, secretKind } from "../content-kind";
import { decodeText } from "../encoding";
import { InputError } from "../input-error";
import { MAX_PLAN_BYTES, megabytes } from "../limits";
import { checked, PlanFormat } from "./formats";
import { comparisonOfPlan } from "./plan";
import { stateOf } from "./state";

export type PlanOrState =
  | { readonly kind: "plan"; readonly comparison: Comparison }
  | { readonly kind: "state"; readonly state: State };

const HOW_TO_MAKE =
  "Make a plan with `terraform plan -out=tfplan` and `terraform show -json tfplan > plan.json`, or a state with `terraform show -json > state.json`.";

/** Call it before reading the file. */
export function requireWithinLimit(name: string, bytes: number): void {
  if (bytes <= MAX_PLAN_BYTES) return;
  throw new InputError(
    `${name} is ${megabytes(bytes)}, and the limit for a plan or a state is ${megabytes(MAX_PLAN_BYTES)}.`,
  );
}

function conversion(name: string): string {
  const word = /^[\w./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  return `In the folder where it was made, run \`terraform show -json ${word} > plan.json\` (or \`tofu show\`), and open that file.`;
}

function whyNotJson(name: string, text: string): string {
  const head = text.slice(0, 4096).trimStart();
  if (text.trim() === "") return `${name} is empty. ${HOW_TO_MAKE}`;
  if (head.includes("\0"))
    return `${name} has zero bytes, so it is not JSON. Save it as UTF-8, or as UTF-16 with a byte-order mark.`;
  if (/^\{[^\n]*"@level"/.test(head))
    return `${name} is the log that \`terraform plan -json\` prints, and not the plan. ${HOW_TO_MAKE}`;
  if (head.startsWith("[command]"))
    return `${name} holds the output of setup-terraform's wrapper around the JSON. Set terraform_wrapper: false.`;
  if (!head.startsWith("{")) return `${name} is not the JSON of a plan or a state. ${HOW_TO_MAKE}`;
  return `${name} is not valid JSON. It may have been cut short, or have other output mixed in.`;
}

function parse(name: string, bytes: Uint8Array): Readonly<Record<string, unknown>> {
  requireWithinLimit(name, bytes.length);
  const kind = contentKind(name, bytes);
  if (kind === "zip" && secretKind(name, bytes))
    throw new InputError(`${name} is a binary plan, which only Terraform can read. ${conversion(name)}`);
  if (kind === "zip" || kind === "archive") throw new InputError(`${name} is an archive. Unpack it first.`);
  const text = decodeText(bytes);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(whyNotJson(name, text));
  }
  if (isFields(json)) return json;
  throw new InputError(`${name} is JSON, but not that of a plan or a state. ${HOW_TO_MAKE}`);
}

function kindOf(name: string, json: Readonly<Record<string, unknown>>): PlanOrState["kind"] {
  const { format_version: format, version } = json;
  if ("encrypted_data" in json)
    throw new InputError(`${name} is encrypted. Run \`tofu show -json\` on it, and open what that prints.`);
  if ("provider_schemas" in json)
    throw new InputError(`${name} is a provider schema, not a plan or a state.`);
  if (typeof format === "string" && !/^[01]\./.test(format))
    throw new InputError(
      `${name} is in a newer format than this version of Groundplan reads, which is up to 1.x.`,
    );
  if (["resource_changes", "planned_values", "configuration"].some((key) => key in json)) return "plan";
  const isShown =
    typeof format === "string" &&
    ("values" in json || Object.keys(json).every((key) => key.endsWith("_version")));
  if (isShown || (version === 4 && ("resources" in json || "serial" in json))) return "state";
  if ("backend" in json)
    throw new InputError(
      `${name} only says where the state is kept. Run \`terraform state pull > state.json\`, and open that file.`,
    );
  if (typeof version === "number" && "serial" in json)
    throw new InputError(
      `${name} is a state of version ${version}, and only version 4, which Terraform 0.12 and later write, is read.`,
    );
  throw new InputError(`${name} is JSON, but not that of a plan or a state. ${HOW_TO_MAKE}`);
}

/** The schemas say what else is sensitive. The result holds no secret, and nothing of it should be stored even so. */
export async function readPlanOrState(
  name: string,
  bytes: Uint8Array,
  schemas: SchemaSource,
): Promise<PlanOrState> {
  const json = parse(name, bytes);
  if (kindOf(name, json) === "state") return { kind: "state", state: await stateOf(name, json, schemas) };
  return {
    kind: "plan",
    comparison: await comparisonOfPlan(name, checked(PlanFormat, json, `The plan ${name}`), schemas),
  };
}
