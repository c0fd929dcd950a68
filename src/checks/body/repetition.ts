import { instancesOf } from "../../terraform/eval/repetition";
import { tryConvert } from "../../terraform/values/convert";
import { describeType, isPrimitive, kindOf } from "../../terraform/values/cty";
import { Mismatch } from "../../terraform/values/fault";
import { typeOf, type Value } from "../../terraform/values/value";
import { type Finding, loadError } from "../diagnostics/finding";
import type { FixSpec } from "../diagnostics/fixes";
import { isSurelyMarked } from "../context/marks";
import type { BodyCheck, BlockContext } from "../context/block-context";
import { nameSpan } from "../diagnostics/spelling";
import { type ArgumentNode, argumentNamed, placeOf } from "../context/decode";

function countFault(value: Value): string | undefined {
  const count = tryConvert(value, "number");
  // A value of the wrong type is reported as such.
  if (count instanceof Mismatch || count.kind === "unknown") return undefined;
  return instancesOf("count", count) === undefined
    ? '"count" must be a whole number, zero or more.'
    : undefined;
}

function forEachFault(value: Value): string | undefined {
  if (value.kind === "null") return '"for_each" must not be null.';
  const type = typeOf(value);
  if (!["dynamic", "map", "object", "set"].includes(kindOf(type))) {
    return `"for_each" must be a map or a set of strings, not ${describeType(type)}.`;
  }
  if (value.kind !== "set" || !value.known || value.items.length === 0) return undefined;
  if (value.items.some((item) => item.kind === "null")) return 'The set for "for_each" must not hold null.';
  return value.element === "string"
    ? undefined
    : `"for_each" must be a set of strings, not ${describeType(type)}.`;
}

/** `dynamic` and `import` blocks go through any collection. */
function collectionFault(value: Value): string | undefined {
  if (value.kind === "null") return '"for_each" must not be null.';
  const type = typeOf(value);
  return isPrimitive(type) ? `"for_each" must be a collection, not ${describeType(type)}.` : undefined;
}

function finding(
  { name, attribute, path, result }: ArgumentNode,
  detail: string | undefined,
  fixes?: FixSpec[],
): Finding[] {
  if (detail === undefined) return [];
  const code = name === "count" ? "repetition/invalid-count" : "repetition/invalid-for-each";
  return [
    {
      stage: "evaluate",
      code,
      summary: `Invalid ${name} argument`,
      detail,
      span: attribute.value,
      path,
      // A for_each of the wrong type is mended where it is used.
      value: name === "count" ? result.value : undefined,
      fixes,
    },
  ];
}

function checkForEach(argument: ArgumentNode, { block, query }: BlockContext): Finding[] {
  const { attribute, result, path } = argument;
  if (block.kind === "import") return finding(argument, collectionFault(result.value));
  if (isSurelyMarked(attribute.value, { mark: "sensitive", query })) {
    return finding(argument, '"for_each" must not be sensitive, since its keys show in addresses.');
  }
  const source = `toset(${block.segment.text.slice(attribute.value.start, attribute.value.end)})`;
  const isList = ["list", "tuple"].includes(kindOf(typeOf(result.value)));
  return finding(
    argument,
    forEachFault(result.value),
    isList ? [{ kind: "set", title: "Wrap it in toset(…)", path, source }] : [],
  );
}

export const checkRepetition: BodyCheck = (node, context) => {
  const [count, forEach] = ["count", "for_each"].map((name) => {
    const argument = argumentNamed(node, name);
    return argument?.schema?.meta ? argument : undefined;
  });
  if (node.path.length > 0) return forEach ? finding(forEach, collectionFault(forEach.result.value)) : [];
  const repeated = count ?? forEach;
  const enabled = node.children.find(({ name }) => name === "lifecycle")?.bodies[0]?.byName.get("enabled");
  if (repeated && enabled?.schema) {
    const detail = `A block may have "${repeated.name}" or "enabled", but not both.`;
    return [
      loadError(
        "argument/conflicting",
        `Invalid combination of "${repeated.name}" and "enabled"`,
        detail,
        placeOf(enabled),
      ),
    ];
  }
  if (count && forEach) {
    const summary = 'Invalid combination of "count" and "for_each"';
    const detail = 'A block may have "count" or "for_each", but not both.';
    return [
      {
        stage: "load",
        code: "repetition/count-and-for-each",
        summary,
        detail,
        span: nameSpan(forEach.attribute.start, forEach.name),
        path: forEach.path,
      },
    ];
  }
  return count
    ? finding(count, countFault(count.result.value))
    : forEach
      ? checkForEach(forEach, context)
      : [];
};
