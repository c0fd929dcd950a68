import fc from "fast-check";
import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { literalValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { expression, literal } from "../../hcl/print";
import { after } from "./apply";
import { appendItem, moveItem, removeAt, setArgument } from "./arguments";
import type { EditContext, Operation } from "./types";

const gap = fc.constantFrom("", " ", "\n", "\n\n  ", " # note\n", " /* note */ ");
const member = fc.record({ heredoc: fc.boolean(), before: gap, after: gap });

/** A list in any layout. The heredoc after it would close one that an edit left open. */
const module = fc
  .tuple(fc.array(member, { minLength: 1, maxLength: 4 }), fc.boolean())
  .map(([members, lastComma]) => {
    const written = members.map(
      ({ heredoc, before, after }, index) => before + (heredoc ? `<<E\n${index}\nE\n` : `"${index}"`) + after,
    );
    return `resource "t_x" "a" {\n  l = [${written.join(",")}${lastComma ? "," : ""}\n]\n  m = [<<E\nz\nE\n]\n}\n`;
  });

const valueOf = ({ module }: EditContext, name: string) =>
  literalValue(valueAt(module.byAddress.get("t_x.a")!.body, [name])) as string[];

test("however a list is laid out, an edit gives the list that was meant", () => {
  fc.assert(
    fc.property(module, fc.nat(), fc.nat(), (text, a, b) => {
      const context = contextOf(text);
      const list = valueOf(context, "l");
      const [from, to] = [a % list.length, b % list.length];
      const edits: [Operation, string[]][] = [
        [appendItem("t_x.a", ["l"], literal("new")), [...list, "new"]],
        [removeAt("t_x.a", ["l", from]), list.toSpliced(from, 1)],
        [setArgument("t_x.a", ["l", from], literal("x\ny\n")), list.with(from, "x\ny\n")],
        [setArgument("t_x.a", ["l", from], expression("<<E\nx\nE")), list.with(from, "x\n")],
        [moveItem("t_x.a", ["l"], from, to), list.toSpliced(from, 1).toSpliced(to, 0, list[from]!)],
      ];
      for (const [operation, expected] of edits) {
        const outcome = operation(context);
        if (outcome.kind === "refusal") throw new Error(outcome.reason);
        const next = after(context, outcome);
        expect([valueOf(next, "l"), valueOf(next, "m")]).toEqual([expected, ["z\n"]]);
      }
    }),
    { seed: 6, numRuns: 500 },
  );
});
