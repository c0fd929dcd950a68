import { Link2, Plus } from "lucide-react";
import { type Code, expression } from "../../../hcl/print";
import type { Field } from "../../../model/form/model";
import { LIKELY, referentsOf } from "../../../model/form/referents";
import { createAndRefer, typesToCreate } from "../../../model/suggest/candidates";
import type { Block } from "../../../model/types";
import { addWithSchemas } from "../../state/schemas";
import { useStore } from "../../state/store";
import type { Option } from "../box/OptionList";
import type { Query } from "../box/use-options";
import { MOST_OPTIONS } from "./options";

interface Request {
  readonly block: Block;
  readonly field: Field;
  readonly query: Query;
  /** The box takes a literal, so a reference is offered only if it is likely, or is being spelled out. */
  readonly isLiteral: boolean;
  readonly set: (code: Code) => void;
}

/** Fewer letters than this are no sign that a reference is meant. */
const SHORTEST_START = 4;

/** The names being completed come after these. */
const MOST_WHILE_TYPING = 8;

export function referenceOptions({ block, field, query, isLiteral, set }: Request): Option[] {
  const state = useStore.getState();
  const typed = query?.text ?? "";
  const all = referentsOf(state, block, field);
  if (!isLiteral && all.some(({ code }) => code === typed)) return [];
  const found = all.filter(({ code, score }) => {
    if (!isLiteral) return code.includes(typed);
    return query
      ? typed.length >= SHORTEST_START && /[._]/.test(typed) && code.startsWith(typed)
      : score >= LIKELY;
  });
  const existing = found
    .slice(0, query ? MOST_WHILE_TYPING : MOST_OPTIONS)
    .map(({ code, score }): Option & { readonly likely: boolean } => ({
      label: code,
      heading: score >= LIKELY || query ? "Refer to" : "Other references",
      likely: score >= LIKELY,
      icon: Link2,
      mono: true,
      pick: () => set(expression(code)),
    }));
  if (query || field.schema.syntax !== undefined) return existing;
  const created = typesToCreate(state, block, field.path).map(
    (spec): Option => ({
      label: `Create new ${spec.type}`,
      heading: "Refer to",
      icon: Plus,
      pick: () => void addWithSchemas(spec, createAndRefer(block.id, field.path, spec)),
    }),
  );
  return [
    ...existing.filter(({ likely }) => likely),
    ...created,
    ...existing.filter(({ likely }) => !likely),
  ];
}
