import { create } from "zustand";
import type { NewBlock } from "../../edit/operations/add-block";
import { finishWith, sequence } from "../../edit/operations/apply";
import type { Operation } from "../../edit/operations/types";
import {
  entryKey,
  isTypeEntry,
  missingIndexes,
  type PaletteEntry,
  type TypeEntry,
} from "../../ide/palette/entries";
import { versionInUse, withModules } from "../../ide/palette/modules";
import { searchPalette } from "../../ide/palette/search";
import { providerTitle } from "../../ide/palette/services";
import { loadArrows } from "../intents/state";
import { notify, reportFailure } from "../ui/notices";
import { addWithSchemas, ensureSchemas } from "../state/schemas";
import { useStore } from "../state/store";
import { availableTypes, loadServiceNames } from "./available-types";

/** What to do with the new block, in the same step: place it, say. */
export type AfterAdding = (address: string) => Operation;

interface Question {
  readonly entry: PaletteEntry;
  readonly after: AfterAdding | undefined;
}

/** An entry that can't be added until the user has answered something. */
export const useQuestion = create<{ readonly question?: Question | undefined }>(() => ({}));

export function closeQuestion(): void {
  useQuestion.setState({ question: undefined });
}

export async function add(spec: NewBlock, after?: AfterAdding, notice?: string): Promise<void> {
  await addWithSchemas(spec, (addition) =>
    sequence(
      `Add ${"type" in spec ? spec.type : spec.kind}`,
      addition,
      (context, [address]) => (after && address !== undefined ? after(address) : finishWith({}))(context),
      finishWith({ notice }),
    ),
  );
}

async function addNow(entry: PaletteEntry, after: AfterAdding | undefined, within?: string): Promise<void> {
  const ask = (): void => useQuestion.setState({ question: { entry, after } });
  if (!isTypeEntry(entry)) {
    const { kind, source } = entry;
    if (kind !== "module") return add({ kind }, after);
    return source ? add({ kind, source, version: versionInUse(useStore.getState(), source) }, after) : ask();
  }
  const { kind, type, pack, provider, needsVersion, inUse, service } = entry;
  if (service)
    return loadArrows().then(
      ({ dropService }) => dropService(service.id, within, within ? undefined : after),
      reportFailure,
    );
  if (needsVersion && inUse) return ask();
  const notice = `The newest ${providerTitle(provider.name)} provider has no ${type}, so this module uses ${pack.version}.`;
  return add({ kind, type, pack }, after, needsVersion ? notice : undefined);
}

let additions = Promise.resolve();

/** One addition may settle a provider's version, so the next waits for it and is looked up afresh. */
function enqueue(addition: () => Promise<void>): Promise<void> {
  additions = additions.then(addition, addition);
  return additions;
}

export function addEntry(entry: PaletteEntry, after?: AfterAdding, within?: string): Promise<void> {
  return enqueue(() => {
    const isSame = (other: TypeEntry): boolean =>
      isTypeEntry(entry) &&
      other.provider.source === entry.provider.source &&
      entryKey(other) === entryKey(entry);
    return addNow(availableTypes(useStore.getState()).find(isSame) ?? entry, after, within);
  });
}

/** Enter may come before the names have loaded, and must add what would then be first. */
export function addFirstMatch(query: string): Promise<void> {
  return enqueue(async () => {
    const loaded = await Promise.all([ensureSchemas(missingIndexes), loadServiceNames()]).then(
      () => true,
      () => false,
    );
    const state = useStore.getState();
    const [first] = withModules(searchPalette(availableTypes(state), query), state, query);
    if (first) await addNow(first, undefined);
    else
      notify(loaded ? `No type matches “${query}”.` : "The list of types didn't load.", { tone: "warning" });
  });
}
