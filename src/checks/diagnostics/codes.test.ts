import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DIAGNOSTIC_CODES } from "./codes";

test("the manual lists every code once, and no other", () => {
  const page = readFileSync(new URL("../../../docs/validation.md", import.meta.url), "utf8");
  const listed = page
    .split("\n")
    .flatMap((line) => line.split("|")[1]?.match(/(?<=`)[a-z]+\/[a-z-]+(?=`)/g) ?? []);
  expect(listed.toSorted()).toEqual(DIAGNOSTIC_CODES.toSorted());
});
