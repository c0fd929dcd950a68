// The arguments that Terraform doesn't read as templates in JSON.
import type { Expression } from "../../hcl/ast";
import { literalValue, stringValue } from "../../hcl/literal";
import { unwrap } from "../../hcl/walk";
import type { Argument } from "./entries";
import { exactNumber, keyedItems } from "./literals";
import { remarksOf } from "./remarks";
import { Inexpressible, type Site } from "./stack";
import { boolean, type Code, NULL, number, object, string } from "./syntax";
import { codeString, sourceOf, verbatim } from "./templates";
import { anyValue } from "./values";

type Convert = (expression: Expression, site: Site) => Code;

function collection(expression: Expression, site: Site, convert: Convert): Code | undefined {
  if (expression.kind !== "tuple" && expression.kind !== "object") return undefined;
  const remarks = remarksOf(site.source, expression, expression.items);
  if (expression.kind === "tuple")
    return {
      kind: "array",
      items: expression.items.map((item, index) => ({ ...remarks[index], value: convert(item, site) })),
    };
  const items = keyedItems(expression);
  return (
    items &&
    object(
      items.map(({ name, value }, index) => ({
        ...remarks[index],
        key: verbatim(name),
        value: convert(value, site),
      })),
    )
  );
}

/** A value that is taken as it stands, so that `${` in it is text. */
export function constantValue(written: Expression, site: Site): Code {
  const expression = unwrap(written);
  const text = stringValue(expression);
  if (text !== undefined) {
    const lines = expression.kind === "template" && expression.heredoc;
    return lines ? { kind: "template", parts: [verbatim(text)] } : string(verbatim(text));
  }
  if (expression.kind === "null") return NULL;
  if (expression.kind === "bool") return boolean(expression.value);
  const value = exactNumber(expression);
  const code = value === undefined ? collection(expression, site, constantValue) : number(value);
  if (!code)
    throw new Inexpressible(`JSON can't hold ${sourceOf(expression, site).split("\n")[0]} as a constant`);
  return code;
}

/** An address, type or keyword as text. Older configurations quote them. */
export function bareName(expression: Expression, site: Site): string {
  return stringValue(expression) ?? sourceOf(expression, site);
}

/** Terraform code in strings, without `${…}` around it. */
export function bareValue(expression: Expression, site: Site): Code {
  if (expression.kind === "object")
    return object(
      expression.items.map(({ key, value }) => ({ key: bareName(key, site), value: bareValue(value, site) })),
    );
  return collection(expression, site, bareValue) ?? codeString(bareName(expression, site), expression);
}

/** An argument as the value that Terraform expects for it in JSON. */
export function jsonValue({ value, syntax, site }: Argument): Code {
  if (syntax === undefined) return anyValue(value, site);
  return syntax === "constant" ? constantValue(value, site) : bareValue(value, site);
}

/** For a setting that is a constant in Terraform, but in which OpenTofu lets variables stand. */
export function asSetting(argument: Argument): Argument {
  return { ...argument, syntax: literalValue(unwrap(argument.value)) === undefined ? undefined : "constant" };
}
