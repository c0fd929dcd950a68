/**
 * What an object holds once it is imported. Only a real plan can tell that for a cloud, but these types keep nothing
 * outside the state, so their ID is all that an import has to go by.
 */
import type { ResourceInstance } from "../preview/types";
import { hasAssumed, hasSensitive } from "../values/marks";
import { type Mapping, map, NULL, objectOfAnySize, type Value } from "../values/value";
import { primitive } from "./arguments";

type Settings = Readonly<Record<string, string | number | boolean | null>>;

const STATE_ONLY = /^(random_|time_|terraform_data$)/;
const NEVER_IMPORTED: Settings = { keepers: null, triggers_replace: null, input: null };

function ofRandomText(id: string): Settings {
  const classes = ["upper", "lower", "numeric", "special"];
  return {
    length: id.length,
    override_special: null,
    ...Object.fromEntries(classes.map((name) => [name, true])),
    ...Object.fromEntries(classes.map((name) => [`min_${name}`, 0])),
  };
}

function fromId(type: string, id: string): Settings {
  const parts = id.split(",");
  switch (type) {
    case "random_integer":
      return { min: Number(parts[1]), max: Number(parts[2]), seed: parts[3] ?? null };
    case "random_id": {
      const encoded = parts.pop() ?? "";
      return { byte_length: Math.floor((encoded.length * 3) / 4), prefix: parts.join(",") || null };
    }
    case "random_string":
    case "random_password":
      return ofRandomText(id);
    default:
      return {};
  }
}

/** The instance's own arguments, but for those that the import is known to give other values. */
export function importedValues({ block, values, schema }: ResourceInstance, id: Value): Mapping {
  if (!STATE_ONLY.test(block.type)) return values;
  const isUsable = id.kind === "string" && !hasAssumed(id) && !hasSensitive(id);
  const settings = { ...NEVER_IMPORTED, ...(isUsable && fromId(block.type, id.value)) };
  const given = Object.entries(settings)
    .filter(([name, value]) => schema?.block.attributes.has(name) && !Number.isNaN(value))
    // An argument that is left out takes the same default as the import gives it.
    .filter(([name]) => values.entries.has(name) || !schema?.block.attributes.get(name)?.computed)
    .map(([name, value]): [string, Value] => [name, value === null ? NULL : primitive(value)]);
  // The `time` provider imports empty triggers, which differ from none.
  if (schema?.block.attributes.has("triggers")) given.push(["triggers", map("string", new Map())]);
  return objectOfAnySize(new Map([...values.entries, ...given]));
}
