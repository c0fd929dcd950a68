/** What the picture leaves out, or why there is none. */
import { EyeOff, Network } from "lucide-react";
import type { ReactNode } from "react";
import { moduleTree } from "../../terraform/module-tree";
import type { SourceFile } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { focusPaletteSearch } from "../palette/search-box";
import { reveal } from "../state/navigation";
import { rootDirOf, type State, useStore } from "../state/store";
import { showView } from "../state/views";
import { useStorage } from "../storage/state/status";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Placeholder } from "../ui/Placeholder";
import styles from "./Architecture.module.css";
import { showHidden } from "./arranging";
import { selectInPicture } from "./selection";
import type { Drawing } from "./state/drawing";

function brokenFile(state: State): SourceFile | undefined {
  return moduleTree(state.project, state.project.module(rootDirOf(state)))
    .flatMap(({ files }) => files)
    .find(({ syntax }) => syntax.errors.length > 0);
}

/** It floats over the picture, since typing makes it come and go. */
export function Gaps({ drawing: { model } }: { readonly drawing: Drawing }): ReactNode {
  const isServed = useStorage((state) => state.folder !== undefined);
  const file = brokenFile(useStore.getState());
  const [span] = file?.syntax.errors ?? [];
  // A served folder has a banner for these, which offers to install them.
  const missing = model.contents.unexpanded.filter(({ cause }) => cause === "not-installed" && !isServed);
  const limited = model.contents.unexpanded.find(({ cause }) => cause === "limit");
  const show = (title: string, action: () => void): ReactNode => (
    <Button size="sm" onClick={action}>
      {title}
    </Button>
  );
  if (file && span)
    return (
      <Banner
        tone="warning"
        className={styles.gaps}
        actions={show("Show in code", () => reveal({ file: file.path, span, focus: "code" }))}
      >
        {file.path} has a syntax error, so the picture may be incomplete.
      </Banner>
    );
  if (limited)
    return (
      <Banner tone="warning" className={styles.gaps}>
        {limited.address} is not drawn in full. {limited.reason}
      </Banner>
    );
  const [first] = missing;
  return (
    first && (
      <Banner className={styles.gaps} actions={show("Select", () => selectInPicture([first.address]))}>
        {listed(
          missing.map(({ address }) => address),
          2,
        )}{" "}
        {missing.length > 1 ? "are not installed, so what they build" : "is not installed, so what it builds"}{" "}
        is not drawn.
      </Banner>
    )
  );
}

export function EmptyPicture({
  drawing: { model, arrangement, picture },
}: {
  readonly drawing: Drawing;
}): ReactNode {
  const hasResources = useStore((state) =>
    state.project
      .module(rootDirOf(state))
      .blocks.some(({ kind }) => kind === "resource" || kind === "module"),
  );
  if (picture.nodes.length + picture.boxes.length + picture.notes.length > 0) return null;
  const { nodes, boxes } = model.architecture;
  const isHidden = arrangement.hidden.size > 0 && nodes.length + boxes.length > 0;
  const actions = isHidden ? (
    <Button onClick={() => showHidden([...arrangement.hidden])}>Show all</Button>
  ) : (
    <>
      <Button onClick={focusPaletteSearch}>Add a resource</Button>
      <Button onClick={() => showView("blocks")}>Show the blocks</Button>
    </>
  );
  return (
    <div className={styles.empty}>
      <Placeholder
        icon={isHidden ? EyeOff : Network}
        title={isHidden ? "Everything is hidden in this view" : "Nothing to draw"}
        actions={actions}
      >
        {!isHidden &&
          (hasResources
            ? "This module builds no service or network in this environment."
            : "This module has no resources yet. Drag one here from the palette.")}
      </Placeholder>
    </div>
  );
}
