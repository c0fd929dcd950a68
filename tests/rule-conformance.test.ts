import { describe, expect, test } from "vitest";
import { compareRules } from "../scripts/conformance/validate/rules";
import { SAMPLINGS } from "../scripts/conformance/validate/rules-cases";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";

const PACKS = [release("aws"), release("google"), release("azurerm")];

describe.skipIf(toolsMissing(PACKS))("random values, checked against the real providers", () => {
  test.each(PACKS)("$source: no false error, and 85% of rejections reported", async (pack) => {
    const figures = await compareRules(pack, SAMPLINGS, 1, 100);
    const rejected = figures.reduce((sum, each) => sum + each.rejected, 0);
    const misses = figures.flatMap((each) => each.misses);
    expect(figures.flatMap((each) => each.falseErrors)).toEqual([]);
    expect(rejected).toBeGreaterThan(20);
    expect(misses.length, misses.join("\n")).toBeLessThanOrEqual(rejected * 0.15);
  });
});
