/**
 * The form of a cloud's tables. Types are written without the provider's prefix.
 *
 * A path leads from one resource to others, in steps that spaces separate. `subnet_id` goes to what that
 * argument refers to, and `db_subnet_group:subnet_ids` does so only from that type. `<eip:instance` goes
 * backwards, to each `eip` whose `instance` refers here. The empty path stays. Where values are wanted, the last
 * step names the argument to read.
 */
import type { AccessLevel } from "./types";

export type Path = string;

/** A path and the values that satisfy it, in any case: `internal=false|`. The empty one is unset, and `*` is any. */
export type Condition = string;

export interface Service {
  readonly title: string;
  /** The argument that names it, if that isn't `name`. */
  readonly name?: string;
  readonly facts?: readonly Path[];
  /** More facts: words for conditions that surely hold. */
  readonly flags?: Readonly<Record<Condition, string>>;
  /** What to leave out of its facts. */
  readonly omit?: RegExp;
  /** Parts that hold its settings, such as a launch template. Their references count as its own. */
  readonly definitions?: readonly Path[];
  readonly subnets?: readonly Path[];
  /** Where it names a network and no subnet. */
  readonly networks?: readonly Path[];
  /** What firewall rules know it by: security groups, or network tags. */
  readonly groups?: readonly Path[];
  /** The roles or accounts that it acts as. */
  readonly identities?: readonly Path[];
  /** Without one of its own, it acts as the project's default account. */
  readonly defaultIdentity?: boolean;
  /** It holds data that the internet should never be able to ask for. */
  readonly store?: "database" | "cache";
  /** It has a public address if any of these holds. */
  readonly public?: readonly Condition[];
  /** It listens on these ports only. The first path that has values counts, and else `defaultPorts`. */
  readonly ports?: readonly Path[];
  /** By a word in its facts, such as the engine. The key `""` always matches. */
  readonly defaultPorts?: Readonly<Record<string, number>>;
  /** It runs the user's code, so it may open connections. */
  readonly client?: boolean;
  /** It takes no connections through the network. */
  readonly closed?: boolean;
  /** It is in no region. */
  readonly global?: boolean;
  /** AWS: the prefix of its actions. Elsewhere: how the names of its own roles start, in lower case, with `|` between several. */
  readonly iam?: string;
  /** AWS: patterns for its actions, in lower case, if they aren't just all that have its prefix. */
  readonly actions?: readonly string[];
}

/** A flow that each resource of one type makes. */
export interface FlowRule {
  readonly on: string;
  readonly kind: "traffic" | "event" | "access";
  readonly level?: AccessLevel;
  /** A path that ends at a network or a subnet stands for the services there that run the user's code. */
  readonly networks?: boolean;
  readonly from: readonly Path[] | "internet";
  readonly to: readonly Path[];
  readonly when?: readonly Condition[];
  readonly label?: string;
  /** The types that it may end at, where its argument is a text that may name anything. */
  readonly toTypes?: RegExp;
  /** It holds only for a sender that no table has, since the others have rules of their own. */
  readonly fromOthers?: boolean;
  /** Numbers, or arguments of resources on the way (`lb_target_group:port`), of which the first that is set counts. */
  readonly port?: number | readonly (number | Path)[];
  /**
   * Whom the target's firewall sees, if not the sender: `client` for the sender's own clients, `self`, `any`
   * if that can't be told, or an address range.
   */
  readonly seenAs?: readonly string[];
}

/** A type that gives a role to principals. */
export interface GrantRule {
  readonly on: string;
  /** Nested blocks that each give a role. `principals` and `role` then name their arguments. */
  readonly bindings?: Path;
  readonly principals: Path;
  /** Lists of permissions are read as one name, with spaces between them. */
  readonly role: Path | { readonly permissions: readonly Path[] };
  /** Without one, it is the whole account. */
  readonly scope?: Path;
}

export interface CloudTable {
  readonly prefix: string;
  /** What it calls an account, and the argument, of a resource or the provider, that names one. */
  readonly account: { readonly title: string; readonly argument?: string };
  /** Types that are read as another, with which they share the arguments that matter here. */
  readonly aliases: Readonly<Record<string, string>>;
  readonly subnet: { readonly network: Path; readonly zone?: string };
  readonly services: Readonly<Record<string, Service>>;
  /** Parts that belong to one resource, and the paths to it. A flow that ends at the part ends there. */
  readonly owners: Readonly<Record<string, readonly Path[]>>;
  /** More such parts, by the start of their types: they belong to the resource of this type that they refer to. */
  readonly families: Readonly<Record<string, string>>;
  /** The starts of the types that fold into whatever uses them. */
  readonly shared: readonly string[];
  /** Arguments that may name a resource by literal text, with that resource's type. */
  readonly byName: Readonly<Record<string, string>>;
  /** What to call a part that shows by itself. */
  readonly titles: Readonly<Record<string, string>>;
  /** The starts of the parts that are listed with the account if nothing refers to them, since they are often tied to a service by name. */
  readonly minor?: readonly string[];
  /** Shared parts that show when a flow starts or ends at them. */
  readonly flowEnds?: readonly string[];
  /** Types that only group others, and are listed with the account. */
  readonly groupings?: readonly string[];
  readonly flows: readonly FlowRule[];
  readonly grants?: readonly GrantRule[];
  /** The first pattern that matches a role's name gives its level. */
  readonly roles?: readonly (readonly [RegExp, AccessLevel])[];
  /** Roles that hold for every service. */
  readonly generalRoles?: RegExp;
  /** The paths that the cloud's own code follows, by the type that they start from. */
  readonly paths: Readonly<Record<string, Readonly<Record<string, Path>>>>;
}
