import type { Override } from "./json-body";
import { construct, instantiate, invoke, object, type Statement, string, THIS, type TsNode } from "./syntax";
import type { TypedBody } from "./typed-body";

export function overrideStatement({ path, value, ...notes }: Override, target: TsNode = THIS): Statement {
  return { ...notes, value: invoke(target, "addOverride", string(path.join(".")), value) };
}

/** A construct with the block's address as its id, and then its overrides. */
export function constructStatements(
  type: TsNode,
  address: string,
  body: TypedBody,
  args: readonly TsNode[] = [string(address)],
): Statement[] {
  return [
    { declares: address, value: instantiate(type, ...args, object(body.properties)) },
    ...body.overrides.map((override) => overrideStatement(override, construct(address))),
  ];
}
