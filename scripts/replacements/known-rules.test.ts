import { expect, test } from "vitest";
import { forcesReplacement } from "../../src/schema/replacement";
import { packs } from "../../tests/support/editing";
import { release } from "../toolchain/releases";
import { hasPath } from "./conditional";
import { KNOWN_RULES } from "./known-rules";

test("every known rule names an argument, and the newest pack has it", async () => {
  for (const [name, entries] of Object.entries(KNOWN_RULES)) {
    const type = await packs.type(release(name.split("_")[0]), "resource", name);
    for (const entry of entries.split(/\s+/).filter((each) => each !== "*")) {
      const [path, condition = ""] = entry.split(":");
      expect(condition, entry).toMatch(/^(|always|lowered|cleared|was-set|(crosses|leaves)=.+)$/);
      expect(hasPath(type, path), `${name}.${path}`).toBe(true);
      expect(forcesReplacement(type, path.split(".")), `${name}.${path}`).not.toBe("no");
    }
  }
});
