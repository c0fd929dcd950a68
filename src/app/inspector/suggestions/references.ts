import { Link2, Plus } from "lucide-react";
import { pathText } from "../../../hcl/path";
import type { Field } from "../../../ide/form/types";
import { LIKELY, referenceCandidates } from "../../../ide/form/reference-candidates";
import {
  type Candidate,
  createAndRefer,
  type NewResource,
  typesToCreate,
} from "../../../edit/suggest/candidates";
import type { Block } from "../../../terraform/types";
import type { SchemaStore } from "../../../schema/store";
import { addWithSchemas } from "../../state/schemas";
import { type State, useStore } from "../../state/store";
import type { Option } from "../draft-input/OptionList";
import type { Query } from "../draft-input/use-options";
import { MAX_OPTIONS } from "./options";

interface ReferenceQuery {
  readonly block: Block;
  readonly field: Field;
  readonly query: Query;
  /** The box takes a literal, so a reference is offered only if it is likely, or the text starts like one. */
  readonly isLiteral: boolean;
  readonly refer: (code: string) => void;
}

/** In a box that takes a literal, text that begins like this may be meant as a reference. */
const REFERENCE_START = /^(var|local|module|data|[a-z\d]+_\w+)\./;

/** The names being completed come after these. */
const MAX_WHILE_TYPING = 8;

interface Ranking {
  readonly key: string;
  readonly schemas: SchemaStore;
  readonly candidates: readonly Candidate[];
  types?: readonly NewResource[];
}

/** Ranking reads every block, and typing in one field doesn't change it. Only one box has the focus. */
let ranking: Ranking | undefined;

export function forgetRanking(): void {
  ranking = undefined;
}

function rankingFor(state: State, block: Block, field: Field): Ranking {
  const key = `${block.id} ${pathText(field.path)} ${state.module.blocks.length}`;
  if (ranking?.key !== key || ranking.schemas !== state.schemas) {
    ranking = { key, schemas: state.schemas, candidates: referenceCandidates(state, block, field) };
  }
  return ranking;
}

export interface ReferenceOptions {
  /** Blocks of the module that the field is probably meant to refer to. */
  readonly likely: readonly Option[];
  /** Resources to create, and then whatever else can be referred to. */
  readonly others: readonly Option[];
}

const NONE: ReferenceOptions = { likely: [], others: [] };

export function referenceOptions({
  block,
  field,
  query,
  isLiteral,
  refer,
}: ReferenceQuery): ReferenceOptions {
  const typed = query?.text ?? "";
  if (isLiteral && query && !REFERENCE_START.test(typed)) return NONE;
  const state = useStore.getState();
  const ranked = rankingFor(state, block, field);
  if (!isLiteral && ranked.candidates.some(({ code }) => code === typed)) return NONE;
  const found = ranked.candidates.filter(({ code, score }) =>
    isLiteral && !query ? score >= LIKELY : code.includes(typed),
  );
  const optionOf = ({ code }: Candidate, heading: string): Option => ({
    label: code,
    heading,
    icon: Link2,
    mono: true,
    pick: () => refer(code),
  });
  const shown = found.slice(0, query ? MAX_WHILE_TYPING : MAX_OPTIONS);
  const isLikely = ({ score }: Candidate): boolean => query !== undefined || score >= LIKELY;
  const canCreate = !query && field.schema.syntax === undefined;
  const types = canCreate ? (ranked.types ??= typesToCreate(state, block, field.path)) : [];
  return {
    likely: shown.filter(isLikely).map((candidate) => optionOf(candidate, "Refer to")),
    others: [
      ...types.map((spec) => createOption(block, field, spec)),
      ...shown.filter((each) => !isLikely(each)).map((candidate) => optionOf(candidate, "Other references")),
    ],
  };
}

function createOption(block: Block, field: Field, spec: NewResource): Option {
  return {
    label: `Create new ${spec.type}`,
    heading: "Refer to",
    icon: Plus,
    pick: () => void addWithSchemas(spec, () => createAndRefer(block.id, field.path, spec)),
  };
}
