/** One model of changes, whether they are forecast from code or read from a real plan. */
import type { Path } from "../../hcl/ast";
import type { Forces } from "../../schema/replacement";
import type { Contents, Unexpanded } from "../preview/contents";
import type { ResourceInstance } from "../preview/types";
import type { AddressStep, Mapping, Value } from "../values/value";

/** A move or an import by itself is a `no-op`, as in a plan. */
export type Action = "no-op" | "create" | "update" | "replace" | "delete" | "forget" | "read";

export interface Step extends AddressStep {
  /** It stands for instances whose keys are not known, and is written `[*]`. */
  readonly placeholder?: boolean | undefined;
}

/** Sensitive parts of the values are unknown, so nothing that shows them can leak a secret. */
export interface ArgumentChange {
  /** `["tags", "Name"]`, or `["ingress", 1]` for a whole nested block that is added or removed. */
  readonly path: Path;
  /** The path without the key of a map or the position in a set, where it has one. Terraform names this one. */
  readonly argumentPath?: Path | undefined;
  /** Undefined where the argument is not set. */
  readonly before: Value | undefined;
  readonly after: Value | undefined;
  readonly forces: Forces;
  /** The two values may turn out to be the same. */
  readonly uncertain: boolean;
}

export interface Change {
  /** The instance's full address, after any move. */
  readonly address: string;
  readonly steps: readonly Step[];
  /** Set if it moves. */
  readonly previousAddress?: string | undefined;
  /** `module` stands for everything in a call whose module is not installed. */
  readonly mode: "managed" | "data" | "module";
  readonly type: string;
  readonly action: Action;
  /** The action is the worst that may happen: "may change", "may be replaced", "may be destroyed". */
  readonly uncertain: boolean;
  readonly imported?: boolean | undefined;
  readonly createBeforeDestroy?: boolean | undefined;
  /** `prevent_destroy` is set, so Terraform would refuse the plan. */
  readonly prevented?: boolean | undefined;
  /** The key of an object that an earlier `create_before_destroy` left behind. */
  readonly deposed?: string | undefined;
  /** Terraform's `action_reason`, such as `delete_because_each_key`. */
  readonly reasonCode?: string | undefined;
  /** Why, as a sentence, where the arguments don't say it. */
  readonly reason?: string | undefined;
  /** Those that differ, for an update or a replacement. */
  readonly arguments: readonly ArgumentChange[];
  /** All the arguments, masked as in `arguments`. Both are undefined for a `no-op`. */
  readonly before?: Value | undefined;
  readonly after?: Value | undefined;
  /** A real plan's own words. `actionsOf` and `replacePathsOf` give these for any change. */
  readonly planned?:
    | { readonly actions: readonly string[]; readonly replacePaths: readonly Path[] }
    | undefined;
}

export interface Comparison {
  /** `code` and `state` are forecasts, from other code or from a state. `plan` is Terraform's own word. */
  readonly source: "code" | "state" | "plan";
  /** One for every instance, in the order of their addresses. `isChanged` leaves out those that stay as they are. */
  readonly changes: readonly Change[];
  /** What a real plan found changed outside Terraform. */
  readonly drift: readonly Change[];
  /** Sentences about what could not be compared. */
  readonly notes: readonly string[];
  /** A real plan that ended with an error, and so may lack any change. */
  readonly failed?: boolean | undefined;
  /** What the code builds on each side, for a forecast. A state has no `before`. */
  readonly before?: Contents | undefined;
  readonly after?: Contents | undefined;
}

export interface StateInstance {
  readonly address: string;
  readonly steps: readonly Step[];
  readonly mode: "managed" | "data";
  readonly type: string;
  /** Every attribute. Sensitive parts are unknown. */
  readonly values: Mapping;
  readonly tainted?: boolean | undefined;
  readonly deposed?: string | undefined;
}

export interface State {
  readonly instances: readonly StateInstance[];
}

/** An instance as it is before the change: in a state, or as other code builds it. */
export type PriorInstance = StateInstance & { readonly instance?: ResourceInstance | undefined };

/** What the code is compared with. */
export interface Baseline {
  readonly source: "code" | "state";
  readonly instances: readonly PriorInstance[];
  readonly unexpanded: readonly Unexpanded[];
}
