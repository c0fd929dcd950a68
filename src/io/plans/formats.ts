/** The parts of Terraform's and OpenTofu's JSON that are read. Whatever else they hold is ignored. */
import * as v from "valibot";
import { InputError } from "../input-error";

const Key = v.nullish(v.union([v.string(), v.number()]));
const Text = v.nullish(v.string());
const Anything = v.optional(v.unknown());

function listOf<Item extends v.GenericSchema>(item: Item) {
  return v.nullish(v.array(item), []);
}

const Resource = {
  mode: v.optional(v.picklist(["managed", "data", "ephemeral"]), "managed"),
  type: v.string(),
  name: v.string(),
};

const ResourceChange = v.object({
  ...Resource,
  address: v.string(),
  previous_address: Text,
  module_address: Text,
  index: Key,
  deposed: Text,
  provider_name: Text,
  action_reason: Text,
  change: v.object({
    actions: v.array(v.string()),
    before: Anything,
    after: Anything,
    after_unknown: Anything,
    before_sensitive: Anything,
    after_sensitive: Anything,
    replace_paths: listOf(v.array(v.unknown())),
    importing: Anything,
  }),
});
export type ResourceChange = v.InferOutput<typeof ResourceChange>;

const Outputs = v.nullish(v.record(v.string(), v.object({ value: Anything, sensitive: Anything })), {});

export const PlanFormat = v.object({
  resource_changes: listOf(ResourceChange),
  resource_drift: listOf(ResourceChange),
  deferred_changes: listOf(v.unknown()),
  errored: Anything,
  complete: Anything,
  variables: v.nullish(v.record(v.string(), v.object({ value: Anything })), {}),
  configuration: v.nullish(v.object({ root_module: v.nullish(v.object({ variables: Outputs })) })),
  planned_values: v.nullish(v.object({ outputs: Outputs })),
  prior_state: v.nullish(v.object({ values: v.nullish(v.object({ outputs: Outputs })) })),
});
export type PlanJson = v.InferOutput<typeof PlanFormat>;

/** Its children are checked one by one, so that no depth of modules can overflow the stack. */
export const ShownModule = v.object({
  address: Text,
  resources: listOf(
    v.object({
      ...Resource,
      index: Key,
      provider_name: Text,
      values: Anything,
      sensitive_values: Anything,
      tainted: Anything,
      deposed_key: Text,
    }),
  ),
  child_modules: listOf(v.unknown()),
});

/** What `terraform show -json` prints of a state. */
export const ShownState = v.object({
  values: v.nullish(v.object({ outputs: Outputs, root_module: Anything })),
});

const PathStep = v.object({
  type: v.string(),
  value: v.union([v.string(), v.object({ value: v.unknown() })]),
});

/** A state file, as it has been since Terraform 0.12. */
export const StateFile = v.object({
  outputs: Outputs,
  resources: listOf(
    v.object({
      ...Resource,
      module: Text,
      provider: Text,
      instances: listOf(
        v.object({
          index_key: Key,
          status: Text,
          deposed: Text,
          attributes: Anything,
          sensitive_attributes: listOf(v.array(PathStep)),
        }),
      ),
    }),
  ),
});

/** The message names the place and never the value, which may be a secret. */
export function checked<Format extends v.GenericSchema>(
  format: Format,
  json: unknown,
  what: string,
): v.InferOutput<Format> {
  const result = v.safeParse(format, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const fault = issue.input === undefined ? "is missing" : "is not as Terraform writes it";
  throw new InputError(`${what} is damaged: ${v.getDotPath(issue) ?? "its content"} ${fault}.`);
}
