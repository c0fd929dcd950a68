import { type ReactNode, useEffect, useMemo } from "react";
import { shallow } from "zustand/shallow";
import { addMoves } from "../../edit/refactor/moves";
import { preventingMoves } from "../../terraform/changes/preventing-moves";
import { listed } from "../../terraform/wording";
import { run } from "../state/editing";
import { useStore } from "../state/store";
import { saveAction } from "../storage/actions";
import { useStorage } from "../storage/state/status";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import type { Losses } from "./losses";
import { whereOf } from "./LossList";
import { setMovesDialogOpen, warnAfterSave } from "./review";

function warningOf({ losses }: Losses): string {
  const names = new Set(losses.map((loss) => loss.change.address + whereOf(loss)));
  const verb = losses.every(({ change }) => change.uncertain) ? "may" : "would";
  const holds = names.size > 1 ? "hold data" : `holds ${losses[0]?.holds}`;
  return `Applying the saved files ${verb} destroy ${listed([...names], 2)}, which ${holds}.`;
}

export function SavedLossesBanner({ saved }: { readonly saved: Losses }): ReactNode {
  const isCurrent = useStore(({ document }) => shallow(document.files, saved.files));
  const isOnDisk = useStorage(({ folder }) => folder?.unsaved.length === 0 && !folder.isSaving);
  const savedFiles = useStore((state) => state.savedFiles);
  // Another editor, or git, may have mended the files.
  useEffect(() => {
    if (isOnDisk && !isCurrent) warnAfterSave(saved.since);
  }, [isOnDisk, isCurrent, savedFiles, saved.since]);
  const moves = useMemo(() => {
    const atRisk = new Set(saved.losses.map(({ change }) => change.address));
    const all = saved.comparison ? preventingMoves(saved.comparison) : [];
    return all.some(({ prevents }) => prevents.some((address) => atRisk.has(address))) ? all : [];
  }, [saved]);
  const addAndSave = (): void => {
    if (run(addMoves(moves)).kind !== "refusal") saveAction.run();
  };
  const actions = (
    <>
      {isCurrent && moves.length > 0 && (
        <Button
          size="sm"
          title={moves.map(({ from, to }) => `${from} → ${to}`).join("\n")}
          onClick={addAndSave}
        >
          Add {moves.length === 1 ? "a moved block" : `${moves.length} moved blocks`} and save
        </Button>
      )}
      <Button size="sm" onClick={() => setMovesDialogOpen(true)}>
        Review
      </Button>
    </>
  );
  return (
    <Banner flush tone="danger" actions={actions}>
      {warningOf(saved)}
    </Banner>
  );
}
