/** Edits of a policy that work alike in `jsonencode`, a heredoc and a policy document. */
import type { Remedy } from "../../cloud/exposure/types";
import type { Span } from "../../hcl/ast";
import type { Block } from "../../terraform/types";
import type { FixSpec } from "../diagnostics/fixes";

type PolicyRemedy = Extract<Remedy, { kind: "principal" | "action" }>;

const ACCOUNT = "data.aws_caller_identity.current";
const ROOT_USER = `"arn:aws:iam::\${${ACCOUNT}.account_id}:root"`;

/** Each ends just before a `"*"` that is a principal. */
const PRINCIPALS =
  /(?:\bPrincipal"?\s*[=:]\s*(?:\{\s*"?AWS"?\s*[=:]\s*\[?\s*)?|\bidentifiers\s*=\s*\[\s*)(?="\*")/g;
/** Each is a key with its action or list of actions. */
const ACTIONS = /\b(?:Action"?\s*[=:]|actions\s*=)\s*(?:\[[^\]]*|"[^"]*")/g;

function spansOf({ segment: { text, comments } }: Block, remedy: PolicyRemedy): Span[] {
  const quoted = `"${remedy.kind === "action" ? remedy.action : "*"}"`;
  const starts =
    remedy.kind === "principal"
      ? [...text.matchAll(PRINCIPALS)].map((match) => match.index + match[0].length)
      : [...text.matchAll(ACTIONS)].flatMap((match) => {
          const offset = match[0].toLowerCase().indexOf(quoted);
          return offset < 0 ? [] : match.index + offset;
        });
  return starts
    .filter((start) => !comments.some((comment) => comment.start <= start && start < comment.end))
    .map((start) => ({ start, end: start + quoted.length }));
}

function principalEdit(text: string, span: Span): { span: Span; text: string } {
  const before = text.slice(0, span.start);
  const key = /Principal("?\s*[=:]\s*)$/.exec(before)?.[1];
  if (key) return { span, text: key.includes(":") ? `{ "AWS": ${ROOT_USER} }` : `{ AWS = ${ROOT_USER} }` };
  // In a policy document, the `type` beside it may be `*` too.
  const start = before.lastIndexOf("{");
  const end = text.indexOf("}", span.end);
  const around = [text.slice(start, span.start), text.slice(span.end, end)].map((part) =>
    part.replace(/(\btype\s*=\s*)"\*"/, '$1"AWS"'),
  );
  return { span: { start, end }, text: around.join(ROOT_USER) };
}

/** Undefined if the text is not in this block, or is put together in a way that hides which statement is which. */
export function policyEdit(block: Block, remedy: PolicyRemedy): { span: Span; fix: FixSpec } | undefined {
  const spans = spansOf(block, remedy);
  const span = spans.length === remedy.count ? spans[remedy.index] : undefined;
  if (!span) return undefined;
  const { title } = remedy;
  const { text } = block.segment;
  if (remedy.kind === "principal")
    return { span, fix: { kind: "replace", title, ...principalEdit(text, span), needs: ACCOUNT } };
  const actions = remedy.to.map((action) => `"${action}"`).join(", ");
  const isAlone = /\b(?:Action"?\s*[=:]|actions\s*=)\s*$/.test(text.slice(0, span.start));
  return { span, fix: { kind: "replace", title, span, text: isAlone ? `[${actions}]` : actions } };
}
