import type { BlockSyntax, Body, SyntaxProblem } from "../../hcl/ast";
import { parseBody } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { evaluate } from "../eval/evaluate";
import { isMapping, type Mapping } from "../values/value";
import type { Mocks } from "./types";

/** A file may wrap its blocks in `mock_provider`, as a test file does. */
function blocksIn(body: Body): BlockSyntax[] {
  return body.items.flatMap((item) => {
    if (item.kind !== "block") return [];
    return item.type === "mock_provider" ? blocksIn(item.body) : [item];
  });
}

/** Reads the `mock_data` and `override_data` blocks of a `.tfmock.hcl` file. Blocks about resources are passed over. */
export function parseMocks(text: string): Mocks & { readonly errors: readonly SyntaxProblem[] } {
  const parsed = parseBody(text);
  const errors = [...parsed.errors];
  const defaults = new Map<string, Mapping>();
  const overrides = new Map<string, Mapping>();
  for (const block of blocksIn(parsed.body)) {
    const complain = (detail: string): void =>
      void errors.push({
        summary: `Invalid ${block.type} block`,
        detail,
        start: block.start,
        end: block.start + block.type.length,
      });
    if (["mock_resource", "override_resource", "override_module"].includes(block.type)) continue;
    if (block.type !== "mock_data" && block.type !== "override_data") {
      complain("A mock file holds mock_data and override_data blocks.");
      continue;
    }
    const isDefault = block.type === "mock_data";
    const target = attributeOf(block.body, "target")?.value;
    const name = isDefault ? block.labels[0]?.value : target && text.slice(target.start, target.end);
    const argument = isDefault ? "defaults" : "values";
    const written = attributeOf(block.body, argument)?.value;
    const result = written && evaluate(written);
    if (name === undefined)
      complain(isDefault ? "It needs the data source's type as its label." : "It needs a target.");
    else if (result?.fault) complain(result.fault.detail);
    else if (result && !(isMapping(result.value) && result.value.known))
      complain(`"${argument}" must be an object of constant values.`);
    else if (result && isMapping(result.value)) (isDefault ? defaults : overrides).set(name, result.value);
  }
  return { defaults, overrides, errors };
}
