import type { Body } from "../../../src/hcl/ast";
import { type Literal, literalValue } from "../../../src/hcl/literal";
import { pathNameOf } from "../../../src/hcl/path";
import { memberPath } from "../../../src/schema/pack/encode";
import { formOf } from "../../../src/schema/rules/value-forms";
import type { ValueForm } from "../../../src/schema/types";
import { modulesUnder } from "../../sweep/corpus";
import { type Member, typeKey } from "../probe/members";

/** Longer texts are documents and scripts, which no rule is about. */
const LONGEST_VALUE = 300;

function stringsIn(literal: Literal | undefined): string[] {
  if (typeof literal === "string") return literal.length <= LONGEST_VALUE ? [literal] : [];
  return Array.isArray(literal) ? literal.flatMap(stringsIn) : [];
}

function* literalsIn(body: Body, parent: string): Generator<readonly [path: string, value: string]> {
  for (const item of body.items) {
    if (item.kind === "block") {
      const isDynamicContent = item.type === "content" && parent !== "";
      yield* literalsIn(item.body, isDynamicContent ? parent : memberPath(parent, pathNameOf(item)));
    } else {
      for (const value of stringsIn(literalValue(item.value))) yield [memberPath(parent, item.name), value];
    }
  }
}

function addTo(sets: Map<string, Set<string>>, key: string, value: string): void {
  sets.set(key, (sets.get(key) ?? new Set<string>()).add(value));
}

/** The string literals that some trees of Terraform give to the arguments of resources and data sources. */
export class RepositoryValues {
  private readonly byArgument = new Map<string, Set<string>>();
  private readonly byName = new Map<string, Set<string>>();

  constructor(trees: readonly string[]) {
    for (const { module } of modulesUnder(trees)) {
      for (const { kind, type, body } of module.blocks) {
        if (kind !== "resource" && kind !== "data") continue;
        for (const [path, value] of literalsIn(body, "")) {
          addTo(this.byArgument, `${kind}.${type}/${path}`, value);
          addTo(this.byName, path.slice(path.lastIndexOf(".") + 1), value);
        }
      }
    }
  }

  /** Every value of this argument of this type. */
  of(member: Member): string[] {
    return [...(this.byArgument.get(`${typeKey(member.type)}/${member.path}`) ?? [])].sort();
  }

  /** One value of each form, from the arguments of any type that have this one's name. */
  ofSameName(member: Member): string[] {
    const values = [...(this.byName.get(member.name) ?? [])].sort();
    return [...new Map<ValueForm, string>(values.map((value) => [formOf(value), value])).values()];
  }
}
