/** The resources that a block's values really come from, through locals, inputs and outputs. */
import { containerOf } from "../../cloud/container-table";
import type { Path } from "../../hcl/ast";
import { sameItems } from "../../terraform/preview/equality";
import { sizeOfExpansion } from "../../terraform/preview/expansion";
import { samplesOf, valuesAt } from "../../terraform/preview/read";
import type { ModuleInstance } from "../../terraform/preview/types";
import { deepMarks } from "../../terraform/values/marks";
import { isMapping, isSequence, type Origin, type Value } from "../../terraform/values/value";

interface OriginLink {
  readonly path: Path;
  readonly origin: Origin;
}

/** The links of each of a block's first instances. */
export type OriginLinks = readonly (readonly OriginLink[])[];

const MAX_INSTANCES_READ = 64;
const MAX_PATH = 8;

function isBox({ steps }: Origin): boolean {
  const [type = ""] = steps.at(-1)?.address.split(".") ?? [];
  return containerOf({ kind: "resource", type }) !== undefined;
}

function linksIn(value: Value, path: Path): OriginLink[] {
  const all = deepMarks(value)?.origins ?? [];
  if (all.every(({ kind }) => kind === "variable")) return [];
  const steps = isMapping(value) ? value.entries : isSequence(value) ? value.items.entries() : [];
  const parts = path.length < MAX_PATH ? [...steps] : [];
  // A network's id may be read from something else that holds it, and still names that network.
  const named = value.source?.kind === "attribute" && isBox(value.source.origin) ? [value.source.origin] : [];
  const own = [...(parts.length > 0 ? (value.marks?.origins ?? []) : all), ...named];
  return [
    ...own.filter(({ kind }) => kind !== "variable").map((origin) => ({ path, origin })),
    ...parts.flatMap(([step, part]) => linksIn(part, [...path, step])),
  ];
}

function computeLinks(module: ModuleInstance, address: string): OriginLinks {
  const layers = module.layersAt(address);
  switch (layers[0]?.kind) {
    case "resource":
    case "data":
      return samplesOf(module, address)
        .slice(0, MAX_INSTANCES_READ)
        .map((instance) => instance.arguments.flatMap(({ path, value }) => linksIn(value, path)));
    case "module": {
      const names = layers.flatMap(({ body }) =>
        body.items.flatMap((item) =>
          item.kind === "attribute" && item.name !== "depends_on" ? [item.name] : [],
        ),
      );
      const length = Math.min(MAX_INSTANCES_READ, sizeOfExpansion(module.expansionOf(address)));
      return Array.from({ length }, (_, position) =>
        names.flatMap((name) =>
          valuesAt(module, address, [name], position).flatMap((value) => linksIn(value, [name])),
        ),
      );
    }
    case "local":
    case "output":
      return [linksIn(module.valueOf(address).value, ["value"])];
    default:
      return [];
  }
}

function sameLink(a: OriginLink, b: OriginLink): boolean {
  return a.origin.address === b.origin.address && sameItems(a.path, b.path);
}

/** The same object until a link changes. */
export function originLinksOf(module: ModuleInstance, address: string): OriginLinks {
  return module.cached<OriginLinks>(address, "origin links", {
    compute: () => computeLinks(module, address),
    inCycle: [],
    equals: (a, b) => sameItems(a, b, (first, second) => sameItems(first, second, sameLink)),
  });
}
