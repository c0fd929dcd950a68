import { describe, expect, it } from "vitest";
import type { RawBlock } from "../../../src/schema/raw";
import { comparePreview } from "./compare";
import type { ResourceChange } from "./plan";

const SCHEMA: RawBlock = {
  attributes: {
    name: { type: "string" },
    size: { type: "number" },
    token: { type: "string", write_only: true },
    zones: { type: ["list", "string"] },
    groups: { type: ["set", "string"] },
    tags: { type: ["map", "string"] },
  },
  block_types: {
    rule: {
      nesting_mode: "set",
      block: { attributes: { port: { type: "number" }, id: { type: "string" } } },
    },
  },
};

type Change = ResourceChange["change"];

function instance(address: string, change: Change = { after: {} }): ResourceChange {
  return { address, mode: address.startsWith("data.") ? "data" : "managed", type: "x", change };
}

function verdicts(planned: Change, previewed: Change, again = planned) {
  const runs = [[instance("x.a", planned)], [instance("x.a", again)]];
  const preview = { resource_changes: [instance("x.a", previewed)] };
  const { findings } = comparePreview({ runs, schemas: { "managed.x": SCHEMA } }, preview);
  return findings.map(({ verdict, path }) => `${verdict} ${path.join(".")}`).sort();
}

describe("comparing values", () => {
  it.each([
    ["the same text", { name: "a" }, { name: "a" }, ["same name"]],
    ["other text", { name: "a" }, { name: "b" }, ["wrong name"]],
    ["a number as text", { size: 1 }, { size: "1" }, ["wrong size"]],
    ["null for a value", { name: "a" }, { name: null }, ["wrong name"]],
    ["a value for null", { name: null }, { name: "a" }, ["wrong name"]],
    ["an argument left out", { zones: ["a", "b"] }, {}, ["unknown zones.0", "unknown zones.1"]],
    ["nothing configured", { name: null, size: null, rule: [] }, { name: null }, []],
    ["an empty list", { zones: [] }, { zones: [] }, ["same zones"]],
    [
      "a list in another order",
      { zones: ["a", "b"] },
      { zones: ["b", "a"] },
      ["wrong zones.0", "wrong zones.1"],
    ],
    [
      "a set in another order",
      { groups: ["a", "b"] },
      { groups: ["b", "a"] },
      ["same groups.0", "same groups.1"],
    ],
    ["an item twice", { groups: ["a", "b"] }, { groups: ["a", "a"] }, ["same groups.0", "wrong groups.1"]],
    ["a block too many", { rule: [] }, { rule: [{ port: 1 }] }, ["wrong rule"]],
    ["a block too few", { rule: [{ port: 1 }] }, { rule: [] }, ["wrong rule"]],
    ["other keys", { tags: { a: "1" } }, { tags: { b: "1" } }, ["wrong tags.a", "wrong tags.b"]],
    ["a write-only value", { token: null }, { token: "a" }, ["disclosed token"]],
  ])("judges %s", (_, planned, previewed, expected) => {
    expect(verdicts({ after: planned }, { after: previewed })).toEqual(expected);
  });

  it("pairs blocks of a set that are partly unknown", () => {
    const planned = {
      after: { rule: [{ port: 1 }, { port: 2 }] },
      after_unknown: { rule: [{ id: true }, { id: true }] },
    };
    const previewed = { after: { rule: [{}, { port: 1 }] }, after_unknown: { rule: [{ port: true }, {}] } };
    expect(verdicts(planned, previewed)).toEqual(["same rule.0.port", "unknown rule.1.port"]);
  });

  it("can't confirm what the plan doesn't know, or a mock made up", () => {
    const planned = (name: string) => ({ after: { name }, after_unknown: { size: true } });
    expect(verdicts(planned("k3"), { after: { name: "a", size: 1 } }, planned("z9"))).toEqual([
      "unconfirmed name",
      "unconfirmed size",
    ]);
    expect(verdicts(planned("k3"), { after: {} }, planned("z9"))).toEqual([]);
  });

  it("counts sensitive values apart, and tells when one is shown", () => {
    const planned = {
      after: { name: "a", tags: { b: "1" } },
      after_sensitive: { name: true, tags: { b: true } },
    };
    expect(verdicts(planned, { after: { name: "a", tags: {} } })).toEqual([
      "disclosed name",
      "sensitive tags.b",
    ]);
  });
});

it("compares addresses, and data sources only where the plan has them", () => {
  const planned = ["x.a", 'module.m["k"].x.b[0]', "data.x.late"].map((address) =>
    instance(address, { after: { name: "a" } }),
  );
  const comparison = comparePreview(
    { runs: [planned], schemas: {} },
    {
      resource_changes: ["x.a", "x.a", "x.c", "data.x.early"].map((address) => instance(address)),
      unexpanded: [{ address: "module.m", reason: "unknown for_each" }],
    },
  );
  expect(comparison).toMatchObject({
    matched: 1,
    missing: [
      { address: 'module.m["k"].x.b[0]', reason: "unknown for_each" },
      { address: "data.x.late", reason: undefined },
    ],
    extra: ["x.a", "x.c"],
  });
  expect(comparison.findings.map(({ verdict }) => verdict)).toEqual(["unknown", "unknown", "unknown"]);
});
