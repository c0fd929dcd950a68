import { bindingsOf } from "../../src/codegen/cdktf/names";
import { providerName } from "../../src/schema/address";
import { compress, packTexts } from "../../src/schema/pack/write";
import { rawTypes } from "../../src/schema/raw";
import { type ProviderCache, learnRules } from "./learn/learn";
import type { RepositoryValues } from "./learn/repository-values";
import { typeKey } from "./probe/members";
import type { Prober } from "./probe/prober";
import { BUILT_IN, rawProvider } from "./schemas";

type Files = Map<string, Uint8Array>;

function compressed(texts: ReadonlyMap<string, string>): Files {
  return new Map([...texts].map(([path, text]) => [path, compress(text)]));
}

/** The pack of one provider version: its schema, and the rules that probing finds. */
export async function packFiles(
  prober: Prober,
  cache?: ProviderCache,
  repositories?: RepositoryValues,
): Promise<Files> {
  const { pack } = prober;
  const provider = await rawProvider(pack);
  const rules = await learnRules(prober, rawTypes(providerName(pack), provider), cache, repositories);
  const texts = packTexts(pack, provider, {
    nameBindings: bindingsOf,
    rulesOf: (kind, name) => rules.get(typeKey({ kind, name })),
  });
  return compressed(texts);
}

export async function builtInFiles(): Promise<Files> {
  return compressed(packTexts(BUILT_IN, await rawProvider(BUILT_IN)));
}
