import type { Translation } from "../../../src/codegen/cdktf/sections";
import { contains, type Element, type TsNode, visit } from "../../../src/codegen/cdktf/syntax";
import { percent } from "../../sweep/corpus";

/** Counts the arguments that are a literal or a plain reference. */
export interface ArgumentCounts {
  all: number;
  /** They are properties of a constructor, and not part of an override. */
  typed: number;
  references: number;
  /** They go through the construct that they refer to, and not through a string. */
  typedReferences: number;
}

export function emptyCounts(): ArgumentCounts {
  return { all: 0, typed: 0, references: 0, typedReferences: 0 };
}

export function countArguments(counts: ArgumentCounts, { sections }: Translation): void {
  for (const statement of sections.flat()) {
    const count = ({ plain, value }: Element): void => {
      if (!plain) return;
      counts.all++;
      if (statement.value.kind === "new") counts.typed++;
      if (plain === "reference") counts.references++;
      if (plain === "reference" && contains(value, (code: TsNode) => code.kind === "construct"))
        counts.typedReferences++;
    };
    count(statement);
    visit(statement.value, (code) => "items" in code && code.items.forEach(count));
  }
}

export function printCounts({ all, typed, references, typedReferences }: ArgumentCounts): void {
  console.log(
    `  Literal and plain-reference arguments as typed properties: ${typed} of ${all} (${percent(typed, all)}).`,
  );
  console.log(
    `  Plain references through a construct: ${typedReferences} of ${references} (${percent(typedReferences, references)}).`,
  );
}
