import type { Translation } from "../../../src/codegen/cdktf/sections";
import { contains, type Element, type TsNode, visit } from "../../../src/codegen/cdktf/syntax";
import { percent } from "../../sweep/corpus";

/** Counts the arguments that are a literal or a plain reference. */
export interface Tally {
  all: number;
  /** They are properties of a constructor, and not part of an override. */
  typed: number;
  references: number;
  /** They go through the construct that they refer to, and not through a string. */
  typedReferences: number;
}

export function emptyTally(): Tally {
  return { all: 0, typed: 0, references: 0, typedReferences: 0 };
}

export function addToTally(tally: Tally, { sections }: Translation): void {
  for (const statement of sections.flat()) {
    const count = ({ plain, value }: Element): void => {
      if (!plain) return;
      tally.all++;
      if (statement.value.kind === "new") tally.typed++;
      if (plain === "reference") tally.references++;
      if (plain === "reference" && contains(value, (code: TsNode) => code.kind === "construct"))
        tally.typedReferences++;
    };
    count(statement);
    visit(statement.value, (code) => "items" in code && code.items.forEach(count));
  }
}

export function printTally({ all, typed, references, typedReferences }: Tally): void {
  console.log(
    `  Literal and plain-reference arguments as typed properties: ${typed} of ${all} (${percent(typed, all)}).`,
  );
  console.log(
    `  Plain references through a construct: ${typedReferences} of ${references} (${percent(typedReferences, references)}).`,
  );
}
