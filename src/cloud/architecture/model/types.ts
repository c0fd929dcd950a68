/** The architecture: what a configuration builds, as services, places and flows. It has no layout. */

/** The id of the node that stands for the internet. It is there only if a flow starts at it. */
export const INTERNET = "internet";

interface Element {
  /** Made from addresses, so it stays while other blocks and arguments are edited. */
  readonly id: string;
  readonly name: string;
  /** What sort of thing it is: `Load balancer`, `Subnet`, or the type of a resource that no table has. */
  readonly title: string;
  /** One line, which may be empty: `postgres · db.t4g.micro · 2 zones`. */
  readonly facts: string;
  /** As `iconOf` gives it. */
  readonly icon: string | undefined;
  /** The id of the innermost box that holds the whole of it. */
  readonly parent: string | undefined;
  /** The addresses of the instances that it is: several for a stack. */
  readonly instances: readonly string[];
  /** The addresses of the instances that are folded into it. */
  readonly parts: readonly string[];
}

export interface ArchitectureNode extends Element {
  readonly kind: "service" | "other" | "module" | "internet";
  /** Undefined where the number of instances is not known. */
  readonly count: number | undefined;
  /** The ids of the subnets that it is in. With several, its parent is their network. */
  readonly subnets: readonly string[];
  /** Its turn, in the code, among the nodes without flows. Nothing else here depends on the order of blocks. */
  readonly order?: number | undefined;
}

export interface Box extends Element {
  readonly kind: "account" | "region" | "network" | "subnet";
  readonly zone?: string | undefined;
  /** Whether a subnet has a route to an internet gateway. Undefined if unknown, or if the cloud has no such notion. */
  readonly public?: boolean | undefined;
}

export interface PortRange {
  readonly protocol: "tcp" | "udp" | "icmp";
  readonly from: number;
  readonly to: number;
  /** It stands for some ports in this range, and which is not known. */
  readonly unknown?: boolean | undefined;
}

export const ACCESS_LEVELS = ["read", "write", "admin"] as const;
export type AccessLevel = (typeof ACCESS_LEVELS)[number];

export interface Flow {
  readonly id: string;
  /** The ids of nodes. Access to everything in an account ends at that box. */
  readonly from: string;
  readonly to: string;
  readonly kind: "traffic" | "access" | "event" | "reference";
  readonly label: string;
  readonly ports: readonly PortRange[];
  readonly level: AccessLevel | undefined;
  /** Traffic from the internet that only some addresses may send. */
  readonly restricted: boolean;
  /** It rests on an unknown or assumed value. */
  readonly uncertain: boolean;
  /** The addresses of the instances whose arguments make it. */
  readonly causes: readonly string[];
}

export interface Architecture {
  /** Each comes after its parent. */
  readonly boxes: readonly Box[];
  readonly nodes: readonly ArchitectureNode[];
  readonly flows: readonly Flow[];
}
