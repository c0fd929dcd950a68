import { memoize } from "../cache";
import { componentsOf } from "../components";
import { callsIn } from "../module-tree";
import { configurationOf } from "../providers/requirements";
import type { Block, Module, Project } from "../types";
import { type Edge, edgesOf } from "./edges";

/**
 * A module call is not one node: a loop through it is a cycle only if the output that is read
 * depends on the input that is set. The call's own block stands for its `count` and `depends_on`.
 */
interface Port {
  readonly block: Block;
  readonly needs: Port[];
}

const CALL_ARGUMENTS = new Set<unknown>(["count", "for_each", "depends_on"]);

/** The variables that an output reads, short of going through the module's own calls. */
const inputsBehind = memoize((child: Module) =>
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
  private readonly blocks = new Map<Block, Port>();
  private readonly named = new Map<string, Port>();

  constructor(private readonly project: Project) {}

  get ports(): Iterable<Port> {
    return [...this.blocks.values(), ...this.named.values()];
  }

  /** The port for a block as a whole. */
  of(block: Block): Port {
    let port = this.blocks.get(block);
    if (!port) this.blocks.set(block, (port = { block, needs: [] }));
    return port;
  }

  add({ from, to, reference }: Edge): void {
    // A validation rule runs after its variable has a value, and an address reads nothing.
    if (from.kind === "variable" || reference.role === "address") return;
    const [argument] = reference.path;
    const source =
      from.kind !== "module" || CALL_ARGUMENTS.has(argument)
        ? this.of(from)
        : this.input(from, String(argument));
    source.needs.push(to.kind === "module" ? this.output(to, reference.attribute) : this.of(to));
  }

  private part(call: Block, name: string, needs: () => Port[]): Port {
    const key = `${call.id} ${name}`;
    const port = this.named.get(key) ?? { block: call, needs: [this.of(call), ...needs()] };
    this.named.set(key, port);
    return port;
  }

  private input(call: Block, name: string): Port {
    return this.part(call, `var.${name}`, () => []);
  }

  /** Without a name: all the outputs. */
  private output(call: Block, name: string | undefined): Port {
    return this.part(call, `output.${name ?? "*"}`, () => {
      const called = this.project.called(call);
      if (!called.found) return [];
      const outputs = called.module.blocks.filter(
        (block) => block.kind === "output" && (name ?? block.name) === block.name,
      );
      return outputs.flatMap(inputsBehind(called.module)).map((input) => this.input(call, input));
    });
  }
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
      if (provider) graph.of(block).needs.push(graph.of(provider));
    }
    return componentsOf(graph.ports, (port) => port.needs)
      .filter((ports) => ports.length > 1)
      .map((ports) => [...new Set(ports.map((port) => port.block))]);
  }),
);

/** The groups of blocks that wait for each other. */
export function cyclesOf(project: Project, module: Module): readonly (readonly Block[])[] {
  return cycles(project)(module);
}
