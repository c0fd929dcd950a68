import { fullAddress } from "../../terraform/preview/addresses";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Module } from "../../terraform/types";
import { summaryOf } from "../blocks/call-summary";
import { defaultView, layerOf } from "../blocks/layers";
import { builtBlocksOf, nodeCountOf } from "../blocks/members";
import type { ViewOptions } from "../blocks/types";

/** A module with more blocks of its own than this says enough with its calls closed. */
const MAX_OWN_BLOCKS = 16;
/** About as many cards and boxes as can be read on a laptop's screen. */
const MAX_NODES = 12;
/** A call that is all there is to see opens even if it takes some zooming. */
const MAX_NODES_OF_AN_ONLY_CALL = 60;
/** A card's summary says as much as fewer cards would. */
const MIN_NODES = 3;
const MAX_INSTANCES = 3;

interface Candidate {
  readonly key: string;
  readonly instances: readonly ModuleInstance[];
  readonly nodes: number;
  readonly types: number;
}

function candidatesIn(open: ModuleInstance, module: ModuleInstance): Candidate[] {
  return builtBlocksOf(module).flatMap(({ kind, address }) => {
    const instances = kind === "module" ? module.modulesOf(address) : [];
    if (instances.length === 0 || instances.length > MAX_INSTANCES) return [];
    const key = fullAddress(module, address).slice(fullAddress(open, "").length).replaceAll("[*]", "");
    const nodes = instances.reduce((sum, instance) => sum + nodeCountOf(instance), 0);
    const types = summaryOf(module, address).types.length;
    return (nodes >= MIN_NODES && types > 1) || types >= 2 * MIN_NODES
      ? [{ key, instances, nodes, types }]
      : [];
  });
}

/** The calls that open expanded in a module that is little more than its calls: the most varied, while they fit. */
function callsExpandedAtFirst(module: Module, instance: ModuleInstance): Candidate[] {
  const own = module.blocks.filter((block) => layerOf(block) === "infrastructure");
  const expanded: Candidate[] = [];
  if (own.length > MAX_OWN_BLOCKS) return expanded;
  const isOnlyCall = own.filter(({ kind }) => kind !== "data").length === 1;
  let nodes = own.length;
  let level = candidatesIn(instance, instance);
  while (level.length > 0) {
    const next: Candidate[] = [];
    for (const call of level.toSorted((a, b) => b.types - a.types)) {
      const room = isOnlyCall && nodes <= own.length + 1 ? MAX_NODES_OF_AN_ONLY_CALL : MAX_NODES;
      if (nodes + call.nodes > room) continue;
      nodes += call.nodes;
      expanded.push(call);
      next.push(...call.instances.flatMap((inner) => candidatesIn(instance, inner)));
    }
    level = next;
  }
  return expanded;
}

export function expandedAtFirst(module: Module, instance: ModuleInstance): Set<string> {
  return new Set(callsExpandedAtFirst(module, instance).map(({ key }) => key));
}

/** What the calls build counts towards a module's size, so that locals and providers don't crowd it out. */
export function viewAtFirst(module: Module, instance: ModuleInstance): ViewOptions {
  const view = defaultView(module);
  const calls = view.values
    ? [...candidatesIn(instance, instance), ...callsExpandedAtFirst(module, instance)]
    : [];
  const nodesByCall = new Map(calls.map(({ key, nodes }) => [key, nodes]));
  return defaultView(
    module,
    [...nodesByCall.values()].reduce((sum, nodes) => sum + nodes, 0),
  );
}
