import { create } from "zustand";
import { addBlock, type NewBlock } from "../../model/operations/add-block";
import { finishWith, sequence } from "../../model/operations/apply";
import type { Operation } from "../../model/operations/types";
import { isTypeEntry, type PaletteEntry } from "../../model/palette/entries";
import { providerTitle } from "../../model/palette/services";
import { addWithSchemas } from "../state/schemas";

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
  await addWithSchemas(
    spec,
    sequence(
      `Add ${"type" in spec ? spec.type : spec.kind}`,
      addBlock(spec),
      (context, [address]) => (after && address !== undefined ? after(address) : finishWith({}))(context),
      finishWith({ notice }),
    ),
  );
}

export async function addEntry(entry: PaletteEntry, after?: AfterAdding): Promise<void> {
  if (!isTypeEntry(entry)) {
    return entry.kind === "module"
      ? useQuestion.setState({ question: { entry, after } })
      : add({ kind: entry.kind }, after);
  }
  const { kind, type, pack, provider, needsVersion, inUse } = entry;
  if (needsVersion && inUse) return useQuestion.setState({ question: { entry, after } });
  const notice = `The newest ${providerTitle(provider.name)} provider has no ${type}, so this module uses ${pack.version}.`;
  return add({ kind, type, pack }, after, needsVersion ? notice : undefined);
}
