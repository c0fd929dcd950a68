/** What a reference to an attribute reads: before a change, after it, and with a state. */
import type { Path } from "../../hcl/ast";
import { defaultOf, usesOlderSdk } from "../../schema/replacement";
import { memoize } from "../cache";
import { providerArgument, providerOf } from "../preview/providers";
import type { AttributeRequest, AttributeSource, ResourceInstance } from "../preview/types";
import { computedBy, hasFingerprint, withFingerprints } from "../values/fingerprint";
import { MAYBE_PENDING, NO_MARKS, PENDING, withMarks } from "../values/marks";
import { isKnown, type Mapping, mapParts, type Marks, NULL, nullOf, type Value } from "../values/value";
import { compareArguments, primitive } from "./arguments";
import { IDENTITY_ATTRIBUTES } from "./compare-values";
import { partAt } from "./lifecycle";
import { masked } from "./secrets";
import type { PriorInstance, State, StateInstance } from "./types";

const byAddress = memoize(
  (instances: readonly ResourceInstance[]) => new Map(instances.map((each) => [each.address, each])),
);

export function instanceOf({ module, block, address }: AttributeRequest): ResourceInstance | undefined {
  return byAddress(module.instancesOf(block.address)).get(address);
}

/** Changes the parts that the provider decides. Those that the code computes have a fingerprint already. */
function mapProvided(value: Value, change: (part: Value, path: Path) => Value, path: Path = []): Value {
  if (hasFingerprint(value)) return value;
  if (value.kind === "unknown") return change(value, path);
  return mapParts(value, (part, step) => mapProvided(part, change, [...path, step]));
}

/** An argument that is left out is the same in every object of its type, unless the provider computes it. */
function unsetArgument(request: AttributeRequest): Value | undefined {
  const { attribute = "", configured, value, block } = request;
  const schema = configured ? undefined : request.schema;
  const fallback = defaultOf(schema, [attribute]);
  if (fallback !== undefined && fallback !== null) return withMarks(primitive(fallback), value.marks);
  const own = schema?.block.attributes.get(attribute);
  if (!schema || !own || own.computed) return undefined;
  // The older SDK stores an empty value or none, as it pleases.
  return usesOlderSdk(schema)
    ? withFingerprints(value, () => `unset ${block.type}.${attribute}`)
    : nullOf(own.type);
}

/** The `output` of a `terraform_data` is its `input`, from the apply on. */
function copiedInput(
  { block, attribute }: AttributeRequest,
  values: () => Mapping | undefined,
): Value | undefined {
  if (block.type !== "terraform_data" || attribute !== "output") return undefined;
  return values()?.entries.get("input") ?? NULL;
}

function named(value: Value, address: string, { attribute }: AttributeRequest): Value {
  return withFingerprints(value, () => `${address}.${attribute}`);
}

/** The attribute of an object that is about to be created. */
export function createdAttribute(request: AttributeRequest, uncertain: boolean): Value {
  if (copiedInput(request, () => instanceOf(request)?.values)?.kind === "null") return NULL;
  const own = request.schema?.block.attributes.get(request.attribute ?? "");
  // The provider may know at once what it gives an optional argument.
  const isSure =
    !uncertain &&
    !request.configured &&
    (IDENTITY_ATTRIBUTES.has(request.attribute) || (own && !own.optional));
  const value = mapProvided(request.value, (part) => withMarks(part, isSure ? PENDING : MAYBE_PENDING));
  return unsetArgument(request) ?? named(value, `new ${request.address}`, request);
}

/** The attribute of an object that stays. `marks` go on what the provider decides, and `isChanged` is about this attribute. */
export function keptAttribute(
  request: AttributeRequest,
  prior: PriorInstance,
  marks: Marks | undefined,
  isChanged: boolean,
): Value {
  const { attribute, configured, value } = request;
  if (marks?.pending === "sure") return createdAttribute(request, false);
  const copy = prior.instance && copiedInput(request, () => prior.values);
  if (copy) return withMarks(copy, marks);
  const whole = prior.instance ? undefined : prior.values;
  const old = attribute === undefined ? whole : prior.values.entries.get(attribute);
  const unset = prior.instance || isChanged || !old ? unsetArgument(request) : undefined;
  if (unset) return unset;
  const kept = mapProvided(value, (part, path) => {
    const found = configured && prior.instance ? undefined : partAt(old, path);
    const isKept = found && !(prior.instance && found.kind === "null");
    return withMarks(isKept ? withMarks(found, part.marks) : part, marks);
  });
  return named(kept, prior.address, request);
}

/** Attributes like these are worked out again in an update, even by the older SDK. */
const CHANGING = /version|revision|etag|fingerprint|hash|modified|updated/;

/** Whether an update leaves an attribute unknown until apply. */
export function marksAfterUpdate(request: AttributeRequest): Marks | undefined {
  const { attribute = "", configured, schema } = request;
  if (configured) return undefined;
  const recomputed = schema?.replacement?.recomputed;
  if (schema && recomputed?.includes(attribute)) return usesOlderSdk(schema) ? MAYBE_PENDING : PENDING;
  if (IDENTITY_ATTRIBUTES.has(attribute) || attribute === "name") return undefined;
  if (schema && usesOlderSdk(schema)) return CHANGING.test(attribute) ? MAYBE_PENDING : undefined;
  return recomputed ? undefined : MAYBE_PENDING;
}

/** A data source finds the same thing if it asks the same, whatever its name and module. */
export function lookedUp(request: AttributeRequest): Value {
  const { module, block, attribute, value } = request;
  const instance = isKnown(value) ? undefined : instanceOf(request);
  if (!instance) return value;
  const provider = providerOf(module, block);
  const place = ["region", "project", "subscription_id"].map(
    (name) => providerArgument(provider, name) ?? NULL,
  );
  const operation = `${provider.block?.name ?? ""} data.${block.type}.${attribute}`;
  return named(computedBy(value, operation, [instance.values, ...place]), request.address, request);
}

/** For the code before a change, where every object exists already. */
export const EXISTING_ATTRIBUTES: AttributeSource = {
  fingerprints: true,
  applied: true,
  read: (request) =>
    request.block.kind === "data"
      ? lookedUp(request)
      : (copiedInput(request, () => instanceOf(request)?.values) ??
        unsetArgument(request) ??
        named(request.value, request.address, request)),
};

const stillAsksFor = memoize((instance: ResourceInstance) =>
  memoize(({ values }: StateInstance) =>
    compareArguments(values, instance.values, instance.schema, true).every(
      ({ uncertain, after }) => uncertain || !after,
    ),
  ),
);

/** What a state recorded for a data source, unless the code now asks for something else. */
export function recordedLookup(
  request: AttributeRequest,
  recorded: StateInstance | undefined,
): Value | undefined {
  const instance = recorded && !request.configured ? instanceOf(request) : undefined;
  if (!recorded || !instance || !stillAsksFor(instance)(recorded)) return undefined;
  const found =
    request.attribute === undefined ? recorded.values : recorded.values.entries.get(request.attribute);
  return (
    found && withMarks(found, request.value.marks?.sensitive ? { ...NO_MARKS, sensitive: true } : undefined)
  );
}

/** For `PreviewInputs.attributes`: fills in unknown attributes and lookups from a state. Secrets stay unknown. */
export const attributesOfState = memoize(({ instances }: State): AttributeSource => {
  const recorded = new Map(instances.filter(({ deposed }) => !deposed).map((each) => [each.address, each]));
  return {
    fingerprints: false,
    read(request) {
      const { block, address, attribute, configured, value } = request;
      const instance = recorded.get(address);
      if (!instance || configured) return value;
      if (block.kind === "data") {
        const found = recordedLookup(request, instance);
        return found ? masked(found) : value;
      }
      const found = attribute === undefined ? instance.values : instance.values.entries.get(attribute);
      return found ? withMarks(masked(found), value.marks) : value;
    },
  };
});
