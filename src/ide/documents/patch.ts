// Changes written data to say something else, and keeps the text of all that stays: comments, layout and spelling.
import { commaAfter } from "../../hcl/edit-collection";
import { indentAt } from "../../hcl/lines";
import { memoize, pushTo } from "../../terraform/cache";
import { type Data, type DataMember, type DataNode, entriesOf } from "./data";

/** How JSON or HCL writes what is new. */
export interface Syntax {
  /** `old` is the text that it replaces. */
  readonly print: (data: Data, indent: string, old?: string) => string;
  readonly printKey: (key: string) => string;
  readonly separator: string;
  /** A line end alone may part an object's entries. */
  readonly commasOptional: boolean;
}

interface Wanted {
  readonly key: string | undefined;
  readonly data: Data;
}

const canonical = memoize((data: Data) => JSON.stringify(data));

export function isSameData(a: Data, b: Data): boolean {
  return canonical(a) === canonical(b);
}

/** Past this many comparisons, items that changed are paired in their order. */
const MAX_COMPARISONS = 10_000;

function likeness(a: Data, b: Data): number {
  const own = new Map(entriesOf(a));
  return entriesOf(b).filter(([key, value]) => own.has(key) && isSameData(own.get(key) ?? a, value)).length;
}

/** For each wanted member, the position of the old one that it continues: by key or content, then by likeness. */
function pairMembers(members: readonly DataMember[], wanted: readonly Wanted[]): (number | undefined)[] {
  const positions = new Map<string, number[]>();
  for (const [i, { key, node }] of [...members.entries()].reverse())
    pushTo(positions, key?.text ?? canonical(node.data), i);
  const pairs = wanted.map(({ key, data }) => positions.get(key ?? canonical(data))?.pop());
  const free = new Set([...positions.values()].flat().sort((a, b) => a - b));
  const open = [...wanted.entries()].filter(([i]) => pairs[i] === undefined);
  const pair = (i: number, old: number): void => {
    if (pairs[i] === undefined && free.delete(old)) pairs[i] = old;
  };
  if (free.size * open.length <= MAX_COMPARISONS) {
    const scored = open.flatMap(([i, { data }]) =>
      [...free].map((old) => ({ i, old, score: likeness(members[old]?.node.data ?? data, data) })),
    );
    for (const { i, old, score } of scored.sort((a, b) => b.score - a.score)) if (score > 0) pair(i, old);
  }
  // What stands where an old member stood is that member, edited or renamed.
  for (const [i] of open) pair(i, i === 0 ? 0 : (pairs[i - 1] ?? -2) + 1);
  return pairs;
}

/** The text between two members, without its comma: the rest of the first one's line, and what leads up to the second. */
interface Gap {
  readonly trail: string;
  readonly lead: string;
  readonly hadComma: boolean;
}

function gapAt(text: string, start: number, end: number): Gap {
  const comma = commaAfter(text, { start, end: start });
  const hadComma = comma !== undefined && comma < end;
  const gap = hadComma ? text.slice(start, comma) + text.slice(comma + 1, end) : text.slice(start, end);
  const line = /^(?:\/\*[^]*?\*\/|(?:#|\/\/).*|[ \t])*/.exec(gap)?.[0] ?? "";
  const trail = line === gap ? gap.trimEnd() : line;
  return { trail, lead: gap.slice(trail.length), hadComma };
}

class Patcher {
  constructor(
    private readonly text: string,
    private readonly syntax: Syntax,
  ) {}

  value(node: DataNode, data: Data): string {
    const { text, syntax } = this;
    const old = text.slice(node.start, node.end);
    if (isSameData(node.data, data)) return old;
    const wanted: Wanted[] =
      data.kind === "list"
        ? data.items.map((item) => ({ key: undefined, data: item }))
        : entriesOf(data).map(([key, value]) => ({ key, data: value }));
    const isBare = node.members.length === 0 || wanted.length === 0;
    if (data.kind !== node.data.kind || "text" in data || (isBare && !this.hasLooseComment(node)))
      return syntax.print(data, indentAt(text, node.start), old);
    const pairs = pairMembers(node.members, wanted);
    if (pairs.length !== node.members.length || pairs.some((position, i) => position !== i))
      return this.rearranged(node, wanted, pairs);
    let result = "";
    let position = node.start;
    for (const [i, member] of node.members.entries()) {
      result +=
        text.slice(position, member.start) + this.member(member, wanted[i] ?? { key: undefined, data });
      position = member.end;
    }
    return result + text.slice(position, node.end);
  }

  private gaps({ start, end, members }: DataNode): Gap[] {
    return [start + 1, ...members.map((member) => member.end)].map((from, i) =>
      gapAt(this.text, from, members[i]?.start ?? end - 1),
    );
  }

  /** A comment that belongs to no member: after the opening bracket, or before the closing one. */
  private hasLooseComment(node: DataNode): boolean {
    const gaps = this.gaps(node);
    return /\S/.test(`${gaps[0]?.trail}${gaps.at(-1)?.lead}`);
  }

  private member({ start, key, node }: DataMember, wanted: Wanted): string {
    const isRenamed = key && wanted.key !== undefined && wanted.key !== key.text;
    const before = isRenamed
      ? this.syntax.printKey(wanted.key) + this.text.slice(key.end, node.start)
      : this.text.slice(start, node.start);
    return before + this.value(node, wanted.data);
  }

  /** Each member that stays takes along the comments above it and on its line. */
  private rearranged(
    node: DataNode,
    wanted: readonly Wanted[],
    pairs: readonly (number | undefined)[],
  ): string {
    const { text, syntax } = this;
    const { members } = node;
    const gaps = this.gaps(node);
    const [first, last] = [gaps[0], gaps.at(-1)];
    const outer = indentAt(text, node.start);
    const lastMember = members.at(-1);
    const indent = lastMember ? indentAt(text, lastMember.start) : `${outer}  `;
    const isTall = (gaps.at(-2) ?? last)?.lead.includes("\n") === true;
    const commasOptional = syntax.commasOptional && node.data.kind === "object";

    const usesCommas = !commasOptional || !isTall || gaps.some(({ hadComma }) => hadComma);
    let result = text.charAt(node.start) + (first?.trail ?? "");
    let needsLineEnd = /#|\/\//.test(first?.trail ?? "");
    let owesComma = false;
    for (const [i, { key, data }] of wanted.entries()) {
      const position = pairs[i] ?? -1;
      const old = members[position];
      const own = old ? (gaps[position]?.lead ?? "") : "";
      const inline = i > 0 ? " " : first?.lead.includes("\n") ? "" : (first?.lead ?? "");
      const onNewLine = needsLineEnd || (old ? i > 0 && position === 0 && isTall : isTall);
      const lead = own.includes("\n") ? own : onNewLine ? `\n${indent}` : inline;
      const name = key === undefined ? "" : syntax.printKey(key) + syntax.separator;
      const code = old ? this.member(old, { key, data }) : name + syntax.print(data, indent);
      const after = old && gaps[position + 1];
      const isLast = i === wanted.length - 1;

      const keepsOwn = commasOptional && isTall && after && position < members.length - 1;
      const comma = isLast ? last?.hadComma === true : keepsOwn ? after.hadComma : usesCommas;
      // A heredoc's marker must stand alone on its line.
      const endsInHeredoc = /\n[ \t]*[\w-]+$/.test(code) && code.includes("<<");
      result +=
        (owesComma ? `\n${indent},` : "") +
        lead +
        code +
        (comma && !endsInHeredoc ? "," : "") +
        (after?.trail ?? "");
      owesComma = comma && endsInHeredoc && !commasOptional;
      needsLineEnd = endsInHeredoc || /#|\/\//.test(after?.trail ?? "") || (!comma && !isLast);
    }
    const closing = last?.lead ?? "";
    return (
      result + (needsLineEnd && !closing.includes("\n") ? `\n${outer}` : closing) + text.charAt(node.end - 1)
    );
  }
}

/** The new text for a node's span. `text` has LF line ends. */
export function patchData(text: string, node: DataNode, wanted: Data, syntax: Syntax): string {
  return new Patcher(text, syntax).value(node, wanted);
}
