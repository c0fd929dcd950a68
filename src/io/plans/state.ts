/** A state, from its own file or as `terraform show -json` prints it. */
import type { SchemaSource, TypeSchema } from "../../schema/types";
import { pushTo } from "../../terraform/cache";
import { addressText } from "../../terraform/changes/addresses";
import type { State, StateInstance, Step } from "../../terraform/changes/types";
import { isFields } from "../../terraform/read-json";
import { MAX_DEPTH } from "../../terraform/values/budget";
import { isMapping, objectOfAnySize } from "../../terraform/values/value";
import { checked, ShownModule, ShownState, StateFile } from "./formats";
import { type Listed, schemasOf, stepsReader } from "./resources";
import { placeOf, Secrets } from "./values";

interface Recorded extends Listed, Pick<StateInstance, "tainted" | "deposed"> {
  readonly module: string | null | undefined;
  readonly key: Step["key"] | null;
  readonly attributes: unknown;
  readonly mask: unknown;
}

interface Records {
  readonly instances: readonly Recorded[];
  readonly outputs: Readonly<Record<string, { readonly value?: unknown; readonly sensitive?: unknown }>>;
  /** A value of any type is stored with its type. */
  readonly wrapsValues: boolean;
}

function shownRecords(json: unknown, what: string): Records {
  const { values } = checked(ShownState, json, what);
  const instances: Recorded[] = [];
  const modules = [values?.root_module ?? {}];
  for (const unchecked of modules) {
    const { address: module, resources, child_modules: children } = checked(ShownModule, unchecked, what);
    for (const child of children) modules.push(child ?? {});
    for (const { mode, type, name, ...each } of resources) {
      const status = { tainted: each.tainted === true, deposed: each.deposed_key ?? undefined };
      instances.push({
        mode,
        type,
        name,
        module,
        ...status,
        provider: each.provider_name,
        key: each.index,
        attributes: each.values,
        mask: each.sensitive_values,
      });
    }
  }
  return { instances, outputs: values?.outputs ?? {}, wrapsValues: false };
}

/** A state file lists paths, where everything else has a mask. */
function maskOf(paths: readonly (readonly unknown[])[]): unknown {
  const groups = new Map<string, unknown[][]>();
  for (const [step, ...rest] of paths) {
    // A step into a set is the element itself, so the whole set is masked.
    if (typeof step !== "string" && typeof step !== "number") return true;
    pushTo(groups, String(step), rest);
  }
  return Object.fromEntries([...groups].map(([step, rests]) => [step, maskOf(rests)]));
}

function fileRecords(json: unknown, what: string): Records {
  const { resources, outputs } = checked(StateFile, json, what);
  const instances = resources.flatMap(({ instances: listed, mode, type, name, module, provider }) =>
    listed.map(({ index_key: key, status, deposed, attributes, sensitive_attributes: paths }): Recorded => {
      const mask = maskOf(
        paths.map((path) =>
          path.slice(0, MAX_DEPTH).map(({ value }) => (typeof value === "string" ? value : value.value)),
        ),
      );
      return {
        mode,
        type,
        name,
        module,
        provider,
        key,
        attributes,
        mask,
        tainted: status === "tainted",
        deposed: deposed ?? undefined,
      };
    }),
  );
  return { instances, outputs, wrapsValues: true };
}

function unwrapped(attributes: unknown, schema: TypeSchema | undefined): unknown {
  if (!isFields(attributes)) return attributes;
  const isWrapped = (name: string, value: unknown): value is { value: unknown } =>
    isFields(value) &&
    Object.keys(value).sort().join() === "type,value" &&
    (schema?.block.attributes.get(name)?.type ?? "dynamic") === "dynamic";
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [name, isWrapped(name, value) ? value.value : value]),
  );
}

export async function stateOf(
  name: string,
  json: Readonly<Record<string, unknown>>,
  source: SchemaSource,
): Promise<State> {
  const { instances, outputs, wrapsValues } = ("format_version" in json ? shownRecords : fileRecords)(
    json,
    `The state ${name}`,
  );
  const objects = instances.filter(({ mode }) => mode === "managed" || mode === "data");
  const schemaOf = await schemasOf(objects, source);
  const secrets = new Secrets();
  secrets.collect(Object.values(outputs).flatMap(({ sensitive, value }) => (sensitive ? [value] : [])));
  const placed = objects.map((record) => {
    const attributes = wrapsValues ? unwrapped(record.attributes, schemaOf(record)) : record.attributes;
    const place = placeOf(schemaOf(record), record.type, [record.mask]);
    secrets.collect(attributes, place);
    return { record, attributes, place };
  });
  const stepsOf = stepsReader();
  return {
    instances: placed.map(({ record, attributes, place }): StateInstance => {
      const { mode, type, tainted, deposed } = record;
      const steps = stepsOf(record.module, record, record.key);
      const values = secrets.masked(attributes, place);
      return {
        address: addressText(steps),
        steps,
        mode: mode === "data" ? "data" : "managed",
        type,
        tainted,
        deposed,
        values: isMapping(values) ? values : objectOfAnySize(new Map()),
      };
    }),
  };
}
