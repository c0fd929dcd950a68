import { expect, test } from "vitest";
import { valueParts } from "./value-parts";

const SIGNS = { same: "", removed: "-", added: "+" };
const shown = (before: string, after: string): string[] | undefined =>
  valueParts(before, after)?.map(({ kind, text }) => SIGNS[kind] + text);

test("a difference at the end of a long value is shown, and what is far from it left out", () => {
  const start = "word ".repeat(400);
  expect(shown(`${start}s3:GetObject end`, `${start}s3:* end`)).toEqual([
    `…${"word ".repeat(8)}`,
    "-s3:GetObject",
    "+s3:*",
    " end",
  ]);
});

test("differences that are next to each other are one", () => {
  const rule = (source: string): string => `{ from_port = 5432, ${source}, to_port = 5432 }`;
  expect(shown(rule("groups = a"), rule("ranges = b"))).toEqual([
    "{ from_port = 5432, ",
    "-groups = a",
    "+ranges = b",
    ", to_port = 5432 }",
  ]);
});

test("a reference that gets a new value is shown once", () => {
  expect(shown("a.b.id", "a.b.id (known after apply)")).toEqual(["a.b.id ", "+(known after apply)"]);
});

test("short values, and those with little in common, are left whole", () => {
  expect(shown('"t3.micro"', '"t3.large"')).toBeUndefined();
  expect(shown("alpha ".repeat(10), "omega ".repeat(10))).toBeUndefined();
});
