/** The rows of "Find in project" and "Connect to". */
import { Globe } from "lucide-react";
import { findInProject } from "../../diagram/blocks/find";
import { blockAddressOf, type Element, type Model, sourcesOf } from "../../diagram/services/sources";
import { locate } from "../../terraform/locate";
import { dirOf } from "../../terraform/paths";
import { configAddress } from "../../terraform/preview/addresses";
import type { Block } from "../../terraform/types";
import { BlockIcon, NamedIcon } from "../icons/BlockIcon";
import { reveal } from "../state/navigation";
import { rootDirOf, useStore } from "../state/store";
import type { Choice } from "../ui/PickList";
import { canOpenToInternet, openToInternet } from "./connecting";
import { showElement } from "../views/picture-state";
import { selectInPicture, showForm, uncover } from "./selection";
import { currentDrawing } from "./state/drawing";

const MAX_LISTED = 50;

interface Row extends Choice {
  /** Lower is better, and 0 is an exact address. */
  readonly rank: number;
}

function goTo(id: string, part?: string): void {
  uncover(id);
  selectInPicture([id]);
  if (part !== undefined) showForm(part);
  showElement(id, { centre: true });
}

function matches(words: readonly string[], ...texts: readonly string[]): boolean {
  const text = texts.join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

function wordsOf(query: string): string[] {
  return query.toLowerCase().split(/\s+/);
}

function iconOf({ icon }: Element): Choice["icon"] {
  return icon !== undefined && <NamedIcon icon={icon} size={18} />;
}

/** A node or box comes before its parts. A part's instances are one row, unless the query names one of them. */
function rowsOf(model: Model, element: Element, query: string): Row[] {
  const { id, name, title, facts, instances, parts } = element;
  const words = wordsOf(query);
  const rows = new Map<string, Row>();
  const isExact = id === query || name === query;
  if (isExact || matches(words, id, name, title, facts)) {
    const rank = id === query ? 0 : isExact ? 1 : matches(words, name) ? 2 : 3;
    rows.set(id, {
      label: instances.length > 0 ? id : name,
      hint: instances.length > 0 ? name : title,
      icon: iconOf(element),
      rank,
      onPick: () => goTo(id),
    });
  }
  for (const address of query === "" ? [] : [...instances, ...parts]) {
    const source = sourcesOf(model.contents).get(address);
    if (!source || !matches(words, address, configAddress(source.module, source.block.address))) continue;
    const names = [address, blockAddressOf(source), configAddress(source.module, source.block.address)];
    const label = names.find((each) => each === query) ?? blockAddressOf(source);
    if (rows.has(label) || (label !== query && rows.has(id) && instances.includes(address))) continue;
    const icon = <BlockIcon kind={source.block.kind} type={source.block.type} size={18} />;
    rows.set(label, {
      label,
      hint: `in ${name}`,
      icon,
      rank: label === query ? 0 : 4,
      onPick: () => goTo(id, address),
    });
  }
  return [...rows.values()];
}

/** What the picture has no place for, such as a variable or a block of another root, opens in the inspector. */
function otherRows({ contents }: Model, query: string): Row[] {
  const state = useStore.getState();
  const { project } = state;
  const drawn = new Set(
    [...sourcesOf(contents).values()].flatMap(({ block, instance }) => (instance ? [block.id] : [])),
  );
  const rowOf = (block: Block): Row => ({
    label: block.address,
    hint: block.file,
    icon: <BlockIcon kind={block.kind} type={block.type} size={18} />,
    rank: block.address === query ? 0.5 : 5,
    onPick: () => reveal({ ...locate(project.module(dirOf(block.file)), block), blockId: block.id }),
  });
  return findInProject({ project, module: project.module(rootDirOf(state)) }, query)
    .filter((block) => !drawn.has(block.id))
    .slice(0, MAX_LISTED)
    .map(rowOf);
}

export function findInArchitecture(text: string): Choice[] {
  const [model, query] = [currentDrawing()?.model, text.trim()];
  if (!model) return [];
  const { nodes, boxes } = model.architecture;
  const own = [...nodes, ...boxes].flatMap((element) => rowsOf(model, element, query));
  const labels = new Set(own.map(({ label }) => label));
  const others = query === "" ? [] : otherRows(model, query).filter(({ label }) => !labels.has(label));
  return [...own, ...others].sort((a, b) => a.rank - b.rank).slice(0, MAX_LISTED);
}

export function connectionTargets(from: string, query: string, onPick: (id: string) => void): Choice[] {
  const words = wordsOf(query);
  const nodes = currentDrawing()?.model.architecture.nodes ?? [];
  const source = nodes.find(({ id }) => id === from);
  const internet: Choice[] =
    canOpenToInternet(source) && matches(words, "internet")
      ? [
          {
            label: "Internet",
            hint: "let traffic in",
            icon: <Globe size={18} />,
            onPick: () => openToInternet(source),
          },
        ]
      : [];
  return nodes
    .filter(
      ({ id, name, title, kind }) => id !== from && kind !== "internet" && matches(words, id, name, title),
    )
    .sort((a, b) => Number(b.id === query) - Number(a.id === query))
    .map(
      (node): Choice => ({
        label: node.id,
        hint: node.name,
        icon: iconOf(node),
        onPick: () => onPick(node.id),
      }),
    )
    .concat(internet);
}
