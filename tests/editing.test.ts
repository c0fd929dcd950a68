import { describe, expect, test } from "vitest";
import { modulesUnder } from "../scripts/sweep/corpus";
import { checkFormatting, emptyResults, checkFolder } from "../scripts/sweep/check-edits";
import { seeded } from "../scripts/sweep/random";
import { randomSession } from "../scripts/sweep/random-session";
import { toolsMissing } from "../scripts/toolchain/install";

const untidy = [...modulesUnder(["tests/fixtures/untidy"])];
const projects = [...modulesUnder(["tests/fixtures/projects"])];

describe.skipIf(toolsMissing())("with the real terraform fmt", () => {
  test("a random edit of each kind changes only its own lines, and formatted files stay so", async () => {
    const [results, random] = [emptyResults(), seeded(1)];
    for (const entry of [...projects, ...Array.from({ length: 25 }, () => untidy).flat()])
      await checkFolder(entry, random, results);
    expect(await checkFormatting(results)).toBeGreaterThan(300);
    expect([...results.failures, ...results.refusals]).toEqual([]);
  });
});

test("random edits, keystrokes, undos and redos keep caches true, and undo to the same bytes", async () => {
  const random = seeded(2);
  let changes = 0;
  for (const entry of [...untidy, ...projects.slice(0, 8)]) changes += await randomSession(entry, 60, random);
  expect(changes).toBeGreaterThan(300);
});
