import type { Path } from "../../hcl/ast";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { BlockId, Module } from "../../terraform/types";
import type { Size } from "../geometry/geometry";

/** A block's id, `file:` and a path for the box of a file, or `in:` and a path for a block inside a call. */
export type NodeId = string;

export type BlockIndex = Pick<Module, "blocks" | "byId">;

/** A block of a called module, drawn inside an expanded call. */
export interface InnerBlock {
  /** The module instance that holds it, and its address there. */
  readonly module: ModuleInstance;
  readonly address: string;
  /** Set if the node stands for one instance of a repeated block. */
  readonly position: number | undefined;
  /** The box of the call, or of the call's instance. */
  readonly call: NodeId;
}

/** A call whose module is installed. */
export interface CallState {
  readonly expanded: boolean;
  /** How many rows its card has for what it builds. */
  readonly summaryRows: number;
}

/** A reference from one block to another. */
export interface Link {
  readonly holder: BlockId;
  readonly target: BlockId;
  readonly path: Path;
  /** The argument names a local, and the local leads to the target. */
  readonly throughLocal: boolean;
  /** For a link into an expanded call: the reference to the call, as it is written. */
  readonly written?: Link;
  /** That reference leads to other blocks too. */
  readonly isShared?: boolean;
}

/** Its size is a card's own, or the least that an open box takes. */
export interface DiagramNode extends Size {
  readonly id: NodeId;
  /** What the layout file calls it: the address, numbered where several blocks share one. */
  readonly key: string;
  readonly shape: "card" | "box" | "collapsed";
  /** Set on the box of a file. */
  readonly file: string | undefined;
  readonly inner: InnerBlock | undefined;
  readonly call: CallState | undefined;
  readonly parent: NodeId | undefined;
  readonly children: readonly NodeId[];
  readonly depth: number;
  /** The auxiliary blocks that belong to it, such as rules and attachments, folded or not. */
  readonly auxiliaries: readonly BlockId[];
  /** The blocks that are out of sight in it: folded auxiliary blocks, or what a collapsed box contains. */
  readonly hidden: readonly BlockId[];
  readonly inCycle: boolean;
}

/** All the references from one node to another. */
export interface DiagramEdge {
  readonly id: string;
  readonly from: NodeId;
  readonly to: NodeId;
  readonly label: string;
  readonly links: readonly Link[];
  /** Every link passes through a local that is out of sight. */
  readonly indirect: boolean;
  /** It says little, as when it leads to something that much of the diagram uses, and is drawn lightly. */
  readonly faint: boolean;
  readonly inCycle: boolean;
}

/** What is drawn, without positions. It holds ids and no blocks, so it outlasts edits that only change a value. */
export interface Diagram {
  /** A box comes before what it contains. */
  readonly nodes: ReadonlyMap<NodeId, DiagramNode>;
  readonly roots: readonly NodeId[];
  readonly edges: readonly DiagramEdge[];
  readonly edgesAt: ReadonlyMap<NodeId, readonly DiagramEdge[]>;
  /** The node that stands for each block: its own, or the one that hides it. */
  readonly shownAs: ReadonlyMap<BlockId, NodeId>;
  /** The instance of the module that it was drawn with, if it was drawn with a preview. */
  readonly instance?: ModuleInstance | undefined;
  /** The keys of the calls that are expanded, in sight or not. */
  readonly expanded?: ReadonlySet<string>;
}

export interface ViewOptions {
  /** Variables, locals and outputs. */
  readonly values: boolean;
  /** Providers, `terraform`, `moved` and the other blocks that are not infrastructure. */
  readonly settings: boolean;
  /** Blocks that have no instance in this environment. */
  readonly absent?: boolean;
  readonly byFile: boolean;
  /** Blocks that are shown although they are auxiliary, or their layer is off. */
  readonly revealed: ReadonlySet<BlockId>;
  /** If set, only these blocks are shown, with what they need and what needs them. */
  readonly focus: readonly BlockId[] | undefined;
}
