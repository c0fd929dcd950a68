import { join } from "node:path";
import { pushTo } from "../../src/terraform/cache";
import { isLocalSource, sourceOf } from "../../src/terraform/module-calls";
import { callsIn, moduleTree } from "../../src/terraform/module-tree";
import { init, run, withFiles } from "../toolchain/terraform";
import type { CorpusModule } from "./corpus";
import { joinedGraph, type Link } from "./joined-graph";

export type GraphComparison =
  | { readonly compared: false; readonly reason: string }
  | {
      readonly compared: true;
      readonly resources: number;
      readonly dependencies: number;
      readonly differences: readonly string[];
    };

/** Each resource's dependencies on others, at any distance: `terraform graph` leaves out the implied ones. */
function closure(resources: ReadonlySet<string>, links: readonly Link[]): Set<string> {
  const next = new Map<string, string[]>();
  for (const { from, to } of links) pushTo(next, from, to);
  const pairs = [...resources].flatMap((start) => {
    const reached = new Set(next.get(start));
    for (const address of reached) for (const further of next.get(address) ?? []) reached.add(further);
    return [...reached]
      .filter((address) => resources.has(address))
      .map((address) => `${start} -> ${address}`);
  });
  return new Set(pairs);
}

/** Compares a module's graph, joined with those of its local modules, with the real `terraform graph`. */
export async function compareGraph({ project, module }: CorpusModule): Promise<GraphComparison> {
  const modules = moduleTree(project, module);
  const isLocal = modules
    .flatMap(callsIn)
    .every((call) => isLocalSource(sourceOf(project, call) ?? "") && project.called(call).found);
  if (!isLocal || modules.some(({ dir }) => dir.startsWith("..")))
    return { compared: false, reason: "it calls a module from outside the tree" };
  const files = new Map(modules.flatMap((each) => each.files).map(({ path, text }) => [path, text]));
  const { status, stdout } = await withFiles(files, (copy) =>
    init(join(copy, module.dir)).then(
      () => run(join(copy, module.dir), ["graph"]),
      () => ({ status: 1, stdout: "" }),
    ),
  );
  if (status !== 0) return { compared: false, reason: "Terraform can't initialise or graph it offline" };

  const graph = joinedGraph(project, module);
  const resources = new Set(graph.resources);
  const drawn = new Set([...stdout.matchAll(/^\s*"([^"]+)" \[label/gm)].map(([, address]) => address));
  const ours = closure(resources, graph.links);
  const theirs = closure(
    resources,
    [...stdout.matchAll(/"([^"]+)" -> "([^"]+)"/g)].map(([, from = "", to = ""]) => ({ from, to })),
  );
  const lacking = <Item>(all: ReadonlySet<Item>, some: ReadonlySet<Item>, side: string): string[] =>
    [...all].flatMap((item) => (some.has(item) ? [] : [`only ${side} has ${String(item)}`]));
  const differences = [
    ...lacking(ours, theirs, "Groundplan"),
    ...lacking(theirs, ours, "Terraform"),
    ...lacking(resources, drawn, "Groundplan"),
    ...lacking(drawn, resources, "Terraform"),
  ];
  return { compared: true, resources: resources.size, dependencies: theirs.size, differences };
}
