import type { Span } from "../../hcl/ast";
import type { Commented } from "../../hcl/comments";
import { countAtMost } from "../../hcl/lines";
import { memoize } from "../../terraform/cache";
import { type Element, type AttachedComments, type Statement, type TsNode, visit } from "./syntax";

const startsOf = memoize((comments: readonly Span[]) => comments.map((comment) => comment.start));

function spansBetween({ comments }: Commented, from: number, to: number): readonly Span[] {
  const offsets = startsOf(comments);
  return comments.slice(countAtMost(offsets, from - 1), countAtMost(offsets, to - 1));
}

export function commentsBetween(source: Commented, from: number, to: number): string[] {
  return spansBetween(source, from, to).map(({ start, end }) => source.text.slice(start, end));
}

/** For each item of a body, list or object: the comments before it, and the one that ends its line. */
export function attachedComments(
  source: Commented,
  container: Span,
  items: readonly Span[],
): AttachedComments[] {
  let from = container.start;
  return items.map((item, index) => {
    const above = commentsBetween(source, from, item.start);
    const [next] = spansBetween(source, item.end, items[index + 1]?.start ?? container.end);
    const endsLine = next && !/[\r\n\u2028\u2029]/.test(source.text.slice(item.end, next.end));
    from = endsLine ? next.end : item.end;
    const beside = endsLine ? source.text.slice(next.start, next.end) : undefined;
    // What follows the last item is mostly code that was commented out, which is best kept near.
    if (index === items.length - 1) above.push(...commentsBetween(source, from, container.end));
    return { above, beside };
  });
}

function textsOf(code: TsNode): readonly string[] {
  if (code.kind === "string") return [code.value];
  if (code.kind === "lines") return [code.text];
  return code.kind === "template" ? code.parts.filter((part) => typeof part === "string") : [];
}

/** Puts every comment that found no place in the statements above the first of them. */
export function withComments(statements: readonly Statement[], comments: readonly string[]): Statement[] {
  const [first, ...rest] = statements;
  if (!first || comments.length === 0) return [...statements];
  const placed = new Map<string | undefined, number>();
  const texts: string[] = [];
  const count = ({ above = [], beside }: Element): void => {
    for (const comment of [...above, beside]) placed.set(comment, (placed.get(comment) ?? 0) + 1);
  };
  for (const statement of statements) {
    count(statement);
    visit(statement.value, (code) => {
      if ("items" in code) code.items.forEach(count);
      texts.push(...textsOf(code).filter((text) => text.includes("\n")));
    });
  }
  const inCode = texts.join("\n");
  const unplaced = comments.filter((comment) => {
    const left = placed.get(comment) ?? 0;
    placed.set(comment, left - 1);
    return left <= 0 && !inCode.includes(`${comment}\n`);
  });
  return [{ ...first, above: [...unplaced, ...(first.above ?? [])] }, ...rest];
}
