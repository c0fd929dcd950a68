/** What the Repository view shows, and the ways to go somewhere in it or from it. */
import type { Picture } from "../../diagram/architecture/model/types";
import { repositoryContent } from "../../diagram/repository/content";
import { repositoryPicture } from "../../diagram/repository/picture";
import { locate } from "../../terraform/locate";
import { dirOf } from "../../terraform/paths";
import type { Repository, RepositoryNode } from "../../terraform/repository/repository";
import type { Block } from "../../terraform/types";
import { focusCanvas } from "../canvas/state/viewport";
import { openModule, reveal } from "../state/navigation";
import { useStore } from "../state/store";
import { showView, useView } from "../state/views";
import { shownAs } from "../views/elements";
import { showElement } from "../views/picture-state";
import { useRepository } from "./state";

type Shown = Pick<ReturnType<typeof useRepository.getState>, "problems" | "collapsed">;

export function shownPicture(repository: Repository, { problems, collapsed }: Shown): Picture {
  return repositoryPicture(repositoryContent(repository, problems), collapsed);
}

export function setCollapsed(id: string, isCollapsed: boolean): void {
  useRepository.setState(({ collapsed }) => ({ collapsed: new Map(collapsed).set(id, isCollapsed) }));
}

export function selectNodes(selection: readonly string[]): void {
  useRepository.setState({ selection });
}

/** Opens the boxes that hide a node, selects it and brings it to the middle. */
export function goTo(id: string): void {
  const { repository } = useRepository.getState();
  if (!repository) return;
  const holder = (): string => shownAs(shownPicture(repository, useRepository.getState()), id)?.id ?? id;
  for (let box = holder(); box !== id; box = holder()) setCollapsed(box, false);
  selectNodes([id]);
  showElement(id, { centre: true });
  focusCanvas();
}

export function openFolder(node: RepositoryNode | undefined): void {
  if (!node || !("dir" in node)) return;
  openModule(node.dir);
  showView(useView.getState().moduleView);
}

export function openBlock(block: Block): void {
  const module = useStore.getState().project.module(dirOf(block.file));
  openModule(module.dir);
  showView("blocks");
  reveal({ ...locate(module, block), blockId: block.id });
}
