import { describe, expect, test } from "vitest";
import { contextFor, modulesUnder } from "../scripts/sweep/corpus";
import { judgeFormatting, newTally, tryFolder } from "../scripts/sweep/check-edits";
import { GESTURES, pickerFor } from "../scripts/sweep/gestures";
import { strayChange } from "../scripts/sweep/own-lines";
import { seeded } from "../scripts/sweep/random";
import { randomSession } from "../scripts/sweep/random-session";
import { toolsMissing } from "../scripts/toolchain/install";

const untidy = [...modulesUnder(["tests/fixtures/untidy"])];
const projects = [...modulesUnder(["tests/fixtures/projects"])];

describe.skipIf(toolsMissing())("with the real terraform fmt as judge", () => {
  test("a random edit of each kind changes only its own lines, and formatted files stay so", async () => {
    const [tally, random] = [newTally(), seeded(1)];
    for (const entry of [...projects, ...Array.from({ length: 25 }, () => untidy).flat()])
      await tryFolder(entry, random, tally);
    expect(await judgeFormatting(tally)).toBeGreaterThan(300);
    expect([...tally.failures, ...tally.refusals]).toEqual([]);
  });
});

test("the sweep notices a line that an edit had no right to change", async () => {
  const context = await contextFor(untidy[0]!);
  const gesture = GESTURES["add a block"]!(pickerFor(context, seeded(1)))!;
  const { path, text } = context.module.files[0]!;
  expect(strayChange(context, gesture, path, text.replace("# one a shard", ""), true)).toContain(
    "one a shard",
  );
});

test("random edits, keystrokes, undos and redos keep caches true, and undo to the same bytes", async () => {
  const random = seeded(2);
  let changes = 0;
  for (const entry of [...untidy, ...projects.slice(0, 8)]) changes += await randomSession(entry, 60, random);
  expect(changes).toBeGreaterThan(300);
});
