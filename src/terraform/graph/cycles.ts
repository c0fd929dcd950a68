import { memoize } from "../cache";
import { componentsOf } from "../components";
import { isAction } from "../language/actions";
import { callsIn } from "../module-tree";
import { editedBlocks, memoizeByOutline } from "../outline";
import { configurationOf } from "../providers/requirements";
import type { Block, Module, Project } from "../types";
import { type Edge, edgesOf } from "./edges";

/**
 * A module call has a vertex for each input and output: a loop through it is a cycle only if the
 * output that is read depends on the input that is set. The call's own block stands for its `count` and `depends_on`.
 */
interface Vertex {
  readonly block: Block;
  readonly dependencies: Vertex[];
}

const CALL_ARGUMENTS = new Set<unknown>(["count", "for_each", "depends_on"]);

/** The variables that an output reads, short of going through the module's own calls. */
const inputsReadBy = memoize((child: Module) =>
  memoize((output: Block): string[] => {
    const reached = new Set([output]);
    for (const block of reached) {
      if (block.kind === "module" || block.kind === "variable" || child.overrides.has(block.address))
        continue;
      for (const { address } of block.references) reached.add(child.byAddress.get(address) ?? output);
    }
    return [...reached].flatMap(({ kind, name }) => (kind === "variable" ? [name] : []));
  }),
);

class Graph {
  private readonly blocks = new Map<Block, Vertex>();
  private readonly named = new Map<string, Vertex>();

  constructor(private readonly project: Project) {}

  get vertices(): Iterable<Vertex> {
    return [...this.blocks.values(), ...this.named.values()];
  }

  /** The vertex for a block as a whole. */
  of(block: Block): Vertex {
    let vertex = this.blocks.get(block);
    if (!vertex) this.blocks.set(block, (vertex = { block, dependencies: [] }));
    return vertex;
  }

  add({ from, to, reference }: Edge): void {
    // An address reads nothing, and an action may read the resource that triggers it.
    if (reference.role === "address" || isAction(to)) return;
    const [argument] = reference.path;
    const source =
      from.kind !== "module" || CALL_ARGUMENTS.has(argument)
        ? this.of(from)
        : this.input(from, String(argument));
    source.dependencies.push(to.kind === "module" ? this.output(to, reference.attribute) : this.of(to));
  }

  private part(call: Block, name: string, dependencies: () => Vertex[]): Vertex {
    const key = `${call.id} ${name}`;
    const vertex = this.named.get(key) ?? { block: call, dependencies: [this.of(call), ...dependencies()] };
    this.named.set(key, vertex);
    return vertex;
  }

  private input(call: Block, name: string): Vertex {
    return this.part(call, `var.${name}`, () => []);
  }

  /** Without a name: all the outputs. */
  private output(call: Block, name: string | undefined): Vertex {
    return this.part(call, `output.${name ?? "*"}`, () => {
      const called = this.project.called(call);
      if (!called.found) return [];
      const outputs = called.module.blocks.filter(
        (block) => block.kind === "output" && (name ?? block.name) === block.name,
      );
      return outputs.flatMap(inputsReadBy(called.module)).map((input) => this.input(call, input));
    });
  }
}

/** The last version that had no cycle, of a module with no calls. A call's cycles depend on other modules too. */
const lastAcyclic = memoizeByOutline((): { module?: Module } => ({}));

/** Most edits add no reference, and so no cycle. */
function isStillAcyclic(module: Module): boolean {
  const before = lastAcyclic(module).module;
  const edited = before && editedBlocks(before, module);
  return !!edited?.every(({ id, references }) => {
    const had = new Set(before?.byId.get(id)?.references.map(({ role, address }) => `${role} ${address}`));
    return references.every(({ role, address }) => had.has(`${role} ${address}`));
  });
}

const cycles = memoize((project: Project) =>
  memoize((module: Module): readonly (readonly Block[])[] => {
    const graph = new Graph(project);
    const edges = edgesOf(module);
    for (const edge of edges) graph.add(edge);
    // A block has no edge to itself, but a module's output may feed its own input.
    for (const call of callsIn(module).filter(({ address }) => !module.overrides.has(address))) {
      const own = call.references.filter(({ address }) => address === call.address);
      for (const reference of own) graph.add({ from: call, to: call, holder: call, reference });
    }
    // A resource needs its provider without saying so; that matters only if the provider needs something.
    const providers = new Map(
      edges.flatMap(({ from }) => (from.kind === "provider" ? [[from.address, from]] : [])),
    );
    for (const block of providers.size > 0 ? module.blocks : []) {
      const provider = providers.get(configurationOf(module, block) ?? "");
      if (provider) graph.of(block).dependencies.push(graph.of(provider));
    }
    return componentsOf(graph.vertices, (vertex) => vertex.dependencies)
      .filter((vertices) => vertices.length > 1)
      .map((vertices) => [...new Set(vertices.map((vertex) => vertex.block))]);
  }),
);

/** The groups of blocks that depend on each other. */
export function cyclesOf(project: Project, module: Module): readonly (readonly Block[])[] {
  const found = isStillAcyclic(module) ? [] : cycles(project)(module);
  if (found.length === 0 && callsIn(module).length === 0) lastAcyclic(module).module = module;
  return found;
}
