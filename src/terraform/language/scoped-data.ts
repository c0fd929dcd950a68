import { blocksOf } from "../../hcl/path";
import { memoize } from "../cache";
import { addressOf } from "../declarations";
import { blocksOfKind } from "../outline";
import { referencesIn } from "../references";
import type { Block, Module } from "../types";

/** The data source inside a `check` block, in the form of a top-level one. It has the id of its `check` block. */
export const scopedDataOf = memoize((check: Block): Block | undefined => {
  const [syntax] = check.kind === "check" ? blocksOf(check.body, "data") : [];
  const [type, name, extra] = syntax?.labels.map(({ value }) => value) ?? [];
  if (!syntax || type === undefined || name === undefined || extra !== undefined) return undefined;
  const { body } = syntax;
  const address = addressOf("data", type, name);
  return {
    ...check,
    kind: "data",
    type,
    name,
    address,
    syntax,
    body,
    references: referencesIn("data", body),
  };
});

const checksIn = blocksOfKind("check");

export const scopedDataIn = memoize((module: Module): readonly Block[] =>
  checksIn(module).flatMap((check) => scopedDataOf(check) ?? []),
);
