import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packFiles } from "../scripts/packs/build";
import { learnRules } from "../scripts/packs/learn/learn";
import { Prober } from "../scripts/packs/probe/prober";
import { rawProvider } from "../scripts/packs/schemas";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { rawTypes } from "../src/schema/raw";
import { checkValue } from "../src/schema/rules/check";

const [TLS, AZURE] = [release("tls"), release("azurerm")];

describe.skipIf(toolsMissing([TLS, AZURE]))("the pack builder", { tags: "slow" }, () => {
  test("probing a provider from nothing gives the committed bytes", async () => {
    const files = await packFiles(new Prober(TLS));
    expect(files.size).toBeGreaterThan(2);
    for (const [path, bytes] of files)
      expect(readFileSync(join("public/schemas", path)).equals(bytes), path).toBe(true);
  });

  test("a name check that is stated only in free text is inferred by probing", async () => {
    const types = rawTypes("azurerm", await rawProvider(AZURE)).filter(
      ({ kind, name }) => kind === "data" && name === "azurerm_key_vault",
    );
    const learned = (await learnRules(new Prober(AZURE), types)).get("data.azurerm_key_vault");
    const passes = (name: string) => !checkValue(learned!.values("name")!, name);
    expect(["Team-vault-1", "abc", "a".repeat(24)].filter((name) => !passes(name))).toEqual([]);
    expect(["ab", "a".repeat(25), "my vault", "my_vault", "1vault", "vault-", "a--b"].filter(passes)).toEqual(
      [],
    );
  });
});
