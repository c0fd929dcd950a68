import { Globe } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { pathText } from "../../../hcl/path";
import { findBlocks, findInProject } from "../../../diagram/blocks/find";
import { isInnerId } from "../../../diagram/blocks/members";
import { baseName, dirOf } from "../../../terraform/paths";
import type { Block, BlockId, BlockKind } from "../../../terraform/types";
import { BlockIcon } from "../../icons/BlockIcon";
import { referenceChoice } from "../../intents/references";
import { useArrows } from "../../intents/state";
import { useCanvasStore } from "../../state/canvas-store";
import { useStore } from "../../state/store";
import { type Choice, PickList } from "../../ui/PickList";
import { Popover } from "../../ui/Popover";
import {
  alreadyConnectedText,
  connectBlocks,
  connectionBetween,
  canConnectBlocks,
  canOpenToInternet,
  openToInternet,
} from "../gestures/connecting";
import { goTo } from "../gestures/selecting";
import { focusCanvas } from "../state/viewport";
import { type Prompt, useInteraction } from "../state/interaction";
import styles from "./Panels.module.css";

const MAX_LISTED = 50;
const UNCONNECTABLE: readonly BlockKind[] = ["terraform", "moved", "import", "removed", "check", "unknown"];

function dismiss(): void {
  useInteraction.setState({ prompt: undefined });
}

function close(): void {
  focusCanvas();
  dismiss();
}

function blockChoice(block: Block, hint: string | undefined, onPick: () => void): Choice {
  return {
    label: block.address,
    hint,
    icon: <BlockIcon kind={block.kind} type={block.type} size={18} />,
    onPick,
  };
}

function matches(query: string): Choice[] {
  const state = useStore.getState();
  const placeOf = ({ id, file }: Block): string =>
    isInnerId(id) || dirOf(file) === state.module.dir ? baseName(file) : file;
  const inner = useCanvasStore.getState().drawing?.structure.blocks.blocks.filter(({ id }) => isInnerId(id));
  return findInProject(state, query, inner)
    .slice(0, MAX_LISTED)
    .map((block) => blockChoice(block, placeOf(block), () => goTo(block)));
}

/** Until something is typed, the blocks with a likely connection come first. */
function targets(from: BlockId, query: string): Choice[] {
  const found = findBlocks(useStore.getState().module, query).filter(
    ({ id, kind }) => id !== from && !UNCONNECTABLE.includes(kind),
  );
  const rated = found
    .slice(0, query === "" ? 4 * MAX_LISTED : MAX_LISTED)
    .map((block) => ({ block, likely: canConnectBlocks(from, block.id) }));
  if (query === "") rated.sort((a, b) => Number(b.likely) - Number(a.likely));
  const rows = rated.slice(0, MAX_LISTED).map(({ block, likely }) => {
    const [best] = likely ? connectionBetween(from, block.id).proposals : [];
    return blockChoice(block, best && pathText(best.path), () => void connectBlocks(from, block.id));
  });
  const internet: Choice = {
    label: "Internet",
    hint: "let traffic in",
    icon: <Globe size={18} />,
    onPick: () => openToInternet(from),
  };
  return canOpenToInternet(from) && "internet".startsWith(query.trim().toLowerCase())
    ? [...rows, internet]
    : rows;
}

function references(from: BlockId, to: BlockId, query: string): Choice[] {
  const words = query.toLowerCase().split(/\s+/);
  return connectionBetween(from, to)
    .proposals.map(referenceChoice)
    .filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
}

function picksOf(prompt: Prompt, query: string): Choice[] {
  if (prompt.kind === "find") return matches(query);
  return prompt.kind === "target" ? targets(prompt.from, query) : references(prompt.from, prompt.to, query);
}

function cautionFor(from: BlockId, to: BlockId): string | undefined {
  const { existing, confidence } = connectionBetween(from, to);
  if (existing) return `${alreadyConnectedText(existing)} Choose an argument only to add another reference.`;
  return confidence === "none"
    ? "No argument clearly fits these two blocks. Choose one only if you know that it does."
    : undefined;
}

function OpenPrompt({ prompt }: { readonly prompt: Prompt }): ReactNode {
  const arrows = useArrows((state) => state.arrows);
  // oxlint-disable-next-line react/exhaustive-deps -- Services rank higher once the intents have loaded.
  const picksFor = useCallback((query: string) => picksOf(prompt, query), [prompt, arrows]);
  if (prompt.kind === "argument") {
    return (
      <Popover label="Choose the reference" at={prompt.at} onClose={close} className={styles.chooser}>
        <PickList
          label="Filter references"
          placeholder="Which argument?"
          caution={cautionFor(prompt.from, prompt.to)}
          picksFor={picksFor}
          onClose={close}
        />
      </Popover>
    );
  }
  return (
    <search className={styles.finder} onBlur={() => useInteraction.getState().prompt === prompt && dismiss()}>
      <PickList
        label={prompt.kind === "find" ? "Find in project" : "Connect to"}
        picksFor={picksFor}
        onClose={close}
      />
    </search>
  );
}

export function Prompts(): ReactNode {
  const prompt = useInteraction((state) => state.prompt);
  return prompt && <OpenPrompt key={prompt.kind} prompt={prompt} />;
}
