import type { EditContext } from "../../edit/operations/types";
import { type Candidate, candidatesFor } from "../../edit/suggest/candidates";
import { dependentsOf } from "../../edit/suggest/dependents";
import { providerNameOf } from "../../terraform/providers/requirements";
import type { Block } from "../../terraform/types";
import type { Field } from "./types";

/** A candidate with at least this score is probably what the field is meant to refer to. */
export const LIKELY = 0.45;

const NEVER_REFER = new Set(["constant", "type", "keyword", "attribute-paths", "providers"]);

export function takesReference(block: Pick<Block, "kind">, { schema }: Field): boolean {
  return block.kind !== "terraform" && !NEVER_REFER.has(schema.syntax ?? "");
}

const NAMED_KINDS = new Map<string, readonly Block["kind"][]>([
  ["dependencies", ["resource", "data", "ephemeral", "module"]],
  ["triggers", ["resource"]],
  ["address", ["resource", "module"]],
]);

/** What a field can refer to, best first. A meta-argument names whole blocks, not their attributes. */
export function referenceCandidates(context: EditContext, holder: Block, field: Field): Candidate[] {
  const { syntax } = field.schema;
  const { module } = context;
  if (syntax === undefined) return candidatesFor(context, holder, field.path);
  const blocks = [...module.byAddress.values()];
  if (syntax === "provider") {
    const own = providerNameOf(module, holder);
    return blocks
      .filter(
        ({ kind, type }) =>
          kind === "provider" && (own === undefined || type.split("-")[0] === own.split("-")[0]),
      )
      .map((target) => ({ target, code: target.address.replace("provider.", ""), score: 1 }));
  }
  const dependents = dependentsOf(module)(holder);
  const isList = syntax !== "address" && !field.collection;
  return blocks
    .filter(({ kind, address }) => NAMED_KINDS.get(syntax)?.includes(kind) && !dependents.has(address))
    .map((target) => ({ target, code: isList ? `[${target.address}]` : target.address, score: 1 }));
}
