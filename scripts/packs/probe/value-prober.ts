import { pushTo } from "../../../src/terraform/cache";
import type { MemberRelation } from "../learn/relations";
import { relationErrorOf, isAboutPresence, withoutIndices } from "./relation-errors";
import { type Configuration, configure, UNKNOWN, type Value, valueCode } from "./configuration";
import type { LineError, BlockErrors } from "./validate-blocks";
import { selfAndAncestors, type Member, typeKey } from "./members";
import { type ProviderResponse, digest, type Prober } from "./prober";

export interface ValueProbe {
  readonly member: Member;
  readonly value: Value;
}

/** One block that probes many of a type's arguments at once. */
interface ProbeBlock extends Configuration {
  readonly probes: readonly ValueProbe[];
}

function keyOf({ member, value }: ValueProbe): string {
  return digest(`${typeKey(member.type)}/${member.path}/${JSON.stringify(value)}`);
}

/** Matches the places where a message names an argument, by its path or its name. */
function mentionsOf({ path, name }: Member): RegExp {
  const either = `(?:${path.replaceAll(".", "\\.")}|${name})`;
  const bare =
    path.includes(".") || name.includes("_") ? `|(?<![\\w.])${path.replaceAll(".", "\\.")}\\b` : "";
  return new RegExp(
    `(?<=^|["\`']|expected |length of |value for |Attribute )${either}(?![\\w.])${bare}`,
    "g",
  );
}

/** The same validator then gives the same words on any argument. Long values are echoed, so cut those. */
function anonymize(text: string, { member, value }: ValueProbe): string {
  const echo = String(value);
  const short = echo.length > 100 ? text.replaceAll(echo, "…") : text;
  // The value's own dots and digits must survive, so only the member's path loses its indices.
  const indexed = member.path.split(".").join(String.raw`(?:\.\d+|\[\d+\]|\[Value\(.*?\)\])?\.`);
  const path = new RegExp(String.raw`\b${indexed}(?:\.\d+\b|\[\d+\]|\["key"\]|\[Value\(.*?\)\])?`, "gs");
  return short.replace(path, member.path).replace(mentionsOf(member), "§").slice(0, 60_000);
}

/** The older SDK doesn't look at a value, or into a block, that breaks a relation. */
function isMasked(member: Member, errors: readonly LineError[]): boolean {
  return errors.some(([, text]) => {
    const subject = relationErrorOf(text) && /^[\w ]+: "([\w.]+)": /.exec(withoutIndices(text))?.[1];
    return selfAndAncestors(member).some(({ path }) => path === subject);
  });
}

/** Tries values on arguments. Each block holds as many probes as can be told apart in the provider's errors. */
export class ValueProber {
  private readonly conflicts = new Map<Member, Member[]>();
  private readonly needs = new Map<Member, Member[]>();
  /** Unlocated members whose errors don't name them. Each must be the only unlocated member in its block. */
  private readonly unnamed = new Set<Member>();

  constructor(
    readonly prober: Prober,
    relations: readonly MemberRelation[],
  ) {
    for (const { kind, members } of relations) {
      for (const a of kind === "required-with" ? members.slice(0, 1) : members) {
        for (const b of members.filter((member) => member !== a)) {
          if (kind !== "at-least-one") pushTo(kind === "required-with" ? this.needs : this.conflicts, a, b);
        }
      }
    }
  }

  response(member: Member, value: Value): ProviderResponse | undefined {
    return this.prober.responses.get(keyOf({ member, value }));
  }

  /** Runs the probes that are not cached yet. Read the results with `response`. */
  async run(probes: readonly ValueProbe[]): Promise<void> {
    const open = (): ValueProbe[] => [
      ...new Map(
        probes
          .filter(({ member, value }) => this.response(member, value) === undefined)
          .map((q) => [keyOf(q), q]),
      ).values(),
    ];
    const record = (results: (readonly [ProbeBlock, BlockErrors])[]): void =>
      this.prober.responses.record(results.flatMap(([block, result]) => this.read(block, result)));
    await this.prober.validateInBatches(this.pack(open()), record);
    await this.prober.validateInBatches(
      open().map((probe) => this.block([probe])),
      record,
    );
  }

  /** The settings for some probes, with the members that those need beside them. */
  settings(probes: readonly ValueProbe[]): Map<Member, string> {
    const needed = probes.flatMap(({ member }) =>
      selfAndAncestors(member).flatMap((each) => this.needs.get(each) ?? []),
    );
    return new Map([
      ...needed.map(
        (each) => [each, each.path === each.name && !each.body ? UNKNOWN : valueCode(each)] as const,
      ),
      ...probes.map(({ member, value }) => [member, valueCode(member, value)] as const),
    ]);
  }

  private block(probes: readonly [ValueProbe, ...ValueProbe[]]): ProbeBlock {
    return { ...configure(probes[0].member.type, this.settings(probes)), probes };
  }

  private clash(a: Member, b: Member): boolean {
    if (a === b) return true;
    if (a.unlocated && b.unlocated && (a.name === b.name || this.unnamed.has(a) || this.unnamed.has(b)))
      return true;
    for (let above: Member | undefined = a; above; above = above.parent) {
      if (this.conflicts.get(above)?.some((other) => selfAndAncestors(b).includes(other))) return true;
    }
    return false;
  }

  private pack(probes: readonly ValueProbe[]): ProbeBlock[] {
    const groupsByType = new Map<unknown, [ValueProbe, ...ValueProbe[]][]>();
    const nextGroup = new Map<Member, number>();
    for (const probe of probes) {
      const { member } = probe;
      const groups = groupsByType.get(member.type) ?? [];
      groupsByType.set(member.type, groups);
      let at = nextGroup.get(member) ?? 0;
      while (groups[at]?.some((other) => this.clash(member, other.member))) at++;
      if (!groups[at]?.push(probe)) groups.push([probe]);
      nextGroup.set(member, at + 1);
    }
    return [...groupsByType.values()].flat().map((group) => this.block(group));
  }

  /** The responses that a block's errors give unambiguously. A probe that is alone in its block always gets one. */
  private read({ probes, lines }: ProbeBlock, result: BlockErrors): (readonly [string, ProviderResponse])[] {
    if (!result) return probes.map((probe) => [keyOf(probe), null]);
    const unlocated = probes.filter(({ member }) => member.unlocated);
    const fillers = [...lines.values()].filter(
      (member) => member.unlocated && member.required && !member.body,
    );
    const texts = new Map<ValueProbe, string[]>();
    let ambiguous: readonly ValueProbe[] = [];
    for (const [line, text] of result.filter(([, text]) => !isAboutPresence(text))) {
      const onLine = lines.get(line);
      if (onLine && !onLine.body && !onLine.unlocated) {
        const probe = probes.find(({ member }) => member === onLine);
        if (probe) pushTo(texts, probe, text);
        continue;
      }
      const named = unlocated.filter(({ member }) => mentionsOf(member).test(withoutIndices(text)));
      // It may be about a required sibling, which was given a value only to fill it.
      if (named.length === 0 && fillers.some((member) => mentionsOf(member).test(withoutIndices(text))))
        continue;
      const [only, ...others] = named.length > 0 ? named : unlocated;
      if (others.length > 0) ambiguous = unlocated;
      else if (only) pushTo(texts, only, text);
      if (only && unlocated.length === 1 && named.length === 0) this.unnamed.add(only.member);
    }
    return probes.flatMap((probe): (readonly [string, ProviderResponse])[] => {
      if (ambiguous.includes(probe) || isMasked(probe.member, result))
        return probes.length === 1 ? [[keyOf(probe), null]] : [];
      const response = (texts.get(probe) ?? []).map((text) => anonymize(text, probe));
      return [[keyOf(probe), [...new Set(response)].sort()]];
    });
  }
}
