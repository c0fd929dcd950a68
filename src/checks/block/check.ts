import { attributeOf, blocksOf } from "../../hcl/path";
import { scopedDataOf } from "../../terraform/language/scoped-data";
import { headerSpan } from "../../terraform/locate";
import type { BodyCheck } from "../context/block-context";
import { referencedBlock } from "../context/queries";
import { type Finding, loadError } from "../diagnostics/finding";

/** What sets the data source inside a `check` block apart from any other. */
export const checkScopedData: BodyCheck = (_, { block, query }) => {
  const data = scopedDataOf(block);
  if (!data) return [];
  const findings = ["count", "for_each", "lifecycle"].flatMap((name): Finding[] => {
    const span = attributeOf(data.body, name) ?? blocksOf(data.body, name)[0];
    const detail = `A data source inside a check block can't have "${name}".`;
    return span
      ? [loadError("argument/unsupported", "Unsupported argument", detail, { span, path: ["data", 0, name] })]
      : [];
  });
  if (!query(referencedBlock, data.address).kind) return findings;
  const detail = `${data.address} is already declared outside this check block.`;
  return [
    ...findings,
    loadError("block/duplicate", "Duplicate data source", detail, {
      span: headerSpan(data),
      path: ["data", 0],
    }),
  ];
};
