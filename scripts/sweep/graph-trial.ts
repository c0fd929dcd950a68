import { type Graph, graphOf } from "../../src/codegen/graph/graph";
import { pushTo } from "../../src/model/cache";
import { providerNameOf } from "../../src/model/providers/requirements";
import type { Module } from "../../src/model/types";
import { init, run, withFiles } from "../toolchain/terraform";

type Link = Pick<Graph["edges"][number], "from" | "to">;

export type GraphVerdict =
  | { readonly judged: false; readonly reason: string }
  | {
      readonly judged: true;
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

/** Terraform also counts a resource's use of the default provider configuration, which no text mentions. */
function impliedLinks(module: Module): Link[] {
  return module.blocks.flatMap((block) => {
    const isExplicit = block.kind === "provider" || block.references.some(({ role }) => role === "provider");
    const name = isExplicit ? undefined : providerNameOf(module, block);
    return name === undefined ? [] : [{ from: block.address, to: `provider.${name}` }];
  });
}

/** Compares a module's graph with the real `terraform graph`, on a copy of its files. */
export async function judgeGraph(module: Module): Promise<GraphVerdict> {
  // Terraform follows single inputs and outputs through a call, where the graph has one node.
  if (module.blocks.some(({ kind }) => kind === "module"))
    return { judged: false, reason: "it calls modules" };
  const files = new Map(module.files.map(({ path, text }) => [path.slice(path.lastIndexOf("/") + 1), text]));
  const { status, stdout } = await withFiles(files, (dir) =>
    init(dir).then(
      () => run(dir, ["graph"]),
      () => ({ status: 1, stdout: "" }),
    ),
  );
  if (status !== 0) return { judged: false, reason: "Terraform can't initialise or graph it offline" };

  const { nodes, edges } = graphOf(module);
  const resources = new Set(
    nodes
      .filter(({ kind }) => ["resource", "data", "ephemeral"].includes(kind))
      .map(({ address }) => address),
  );
  const drawn = new Set([...stdout.matchAll(/^\s*"([^"]+)" \[label/gm)].map(([, address]) => address));
  const ours = closure(resources, [...edges, ...impliedLinks(module)]);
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
  return { judged: true, resources: resources.size, dependencies: theirs.size, differences };
}
