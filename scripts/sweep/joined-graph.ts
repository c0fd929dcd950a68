// Joins the graphs of a module and of those that it calls into one, as `terraform graph` does.
import { literalValue } from "../../src/hcl/literal";
import { traversalOf } from "../../src/hcl/walk";
import { type Edge, edgesOf } from "../../src/terraform/graph/edges";
import { providerNameOf } from "../../src/terraform/providers/requirements";
import type { Block, Module, Project } from "../../src/terraform/types";

export interface Link {
  readonly from: string;
  readonly to: string;
}

export interface JoinedGraph {
  /** The addresses of resources, data sources and ephemeral resources. */
  readonly resources: readonly string[];
  readonly links: readonly Link[];
}

/** Where a call starts. All that is inside waits for it, and the call's own address waits for all that. */
const START = "(start)";

/** A call's argument feeds one variable, and its meta-arguments hold up the whole module. */
function tailOf({ from, reference: { path } }: Edge): string {
  if (from.kind !== "module") return from.address;
  const [name] = path;
  const isMeta = name === "count" || name === "for_each" || name === "depends_on";
  return `${from.address}.${isMeta ? START : `var.${name}`}`;
}

/** Terraform waits for one output only where no splat or computed key comes before its name. */
function headOf({ to, reference: { expression, attribute } }: Edge): string {
  if (to.kind !== "module" || attribute === undefined) return to.address;
  const [, step] = traversalOf(expression).steps;
  const isFixed = step?.kind === "member" || (step?.kind === "index" && literalValue(step.key) !== undefined);
  return isFixed ? `${to.address}.output.${attribute}` : to.address;
}

/** Terraform also counts the use of a default provider configuration, which no text mentions. */
function providerOf(module: Module, block: Block): string | undefined {
  const name = block.kind === "provider" ? undefined : providerNameOf(module, block);
  const chosen = block.references.find(({ role }) => role === "provider");
  return name === undefined ? undefined : (chosen?.address ?? `provider.${name}`);
}

/** The caller's configuration that stands for each one that a called module uses and doesn't declare. */
function passedProviders(call: Block, called: Module, inner: JoinedGraph): Link[] {
  const used = new Set(inner.links.map(({ to }) => to).filter((to) => to.startsWith("provider.")));
  return [...used]
    .filter((address) => !called.byAddress.has(address))
    .map((address) => {
      const passed = call.references.find(
        ({ role, path }) => role === "provider" && `provider.${path[1]}` === address,
      );
      return { from: `${call.address}.${address}`, to: passed?.address ?? address };
    });
}

function graphOfCall(project: Project, call: Block): JoinedGraph {
  const called = project.called(call);
  if (!called.found) throw new Error(called.reason);
  const { module } = called;
  const inner = joinedGraph(project, module);
  const inside = (address: string): string => `${call.address}.${address}`;
  const members = [...module.byAddress.values()].flatMap(({ kind, address }) => [
    { from: inside(kind === "module" ? `${address}.${START}` : address), to: inside(START) },
    { from: call.address, to: inside(address) },
  ]);
  return {
    resources: inner.resources.map(inside),
    links: [
      ...inner.links.map(({ from, to }) => ({ from: inside(from), to: inside(to) })),
      ...members,
      ...passedProviders(call, module, inner),
    ],
  };
}

/** Every call below `module` must be of a local module. */
export function joinedGraph(project: Project, module: Module): JoinedGraph {
  const blocks = [...module.byAddress.values()];
  const calls = blocks.filter(({ kind }) => kind === "module").map((call) => graphOfCall(project, call));
  const references = edgesOf(module)
    .filter(({ reference }) => reference.role === "value")
    .map((edge) => ({ from: tailOf(edge), to: headOf(edge) }));
  const providers = blocks.flatMap((block) => {
    const to = providerOf(module, block);
    return to === undefined ? [] : [{ from: block.address, to }];
  });
  const own = blocks.filter(({ kind }) => kind === "resource" || kind === "data" || kind === "ephemeral");
  return {
    resources: [...own.map(({ address }) => address), ...calls.flatMap(({ resources }) => resources)],
    links: [...references, ...providers, ...calls.flatMap(({ links }) => links)],
  };
}
