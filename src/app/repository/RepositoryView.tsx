import fuzzysort from "fuzzysort";
import { type ReactNode, useLayoutEffect, useMemo } from "react";
import type { Picture } from "../../diagram/architecture/model/types";
import { edgeId, fullName, TITLES } from "../../diagram/repository/content";
import { nodesById, reachOf, type Repository } from "../../terraform/repository/repository";
import { counted } from "../../terraform/wording";
import { NamedIcon } from "../icons/BlockIcon";
import { useStore } from "../state/store";
import { useInspectorDetails, useViewActions } from "../state/views";
import type { Choice } from "../ui/PickList";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";
import { shownAs } from "../views/elements";
import { pictureExports } from "../views/export-picture";
import { pictureCanvasActions } from "../views/picture-actions";
import { PictureCanvas } from "../views/PictureCanvas";
import { Details } from "./Details";
import { goTo, openFolder, shownPicture, selectNodes, setCollapsed } from "./navigation";
import styles from "./Repository.module.css";
import { followProject, useRepository } from "./state";

const DETAILS = <Details />;

const EXPORTS = pictureExports(async () => {
  const { repository, unchecked, ...shown } = useRepository.getState();
  if (!repository || unchecked > 0)
    throw new Error("The problems are still being counted. Try again when that is done.");
  return { picture: shownPicture(repository, shown), fileName: "repository" };
});

function find(text: string): Choice[] {
  const all = (useRepository.getState().repository?.nodes ?? []).map((node) => ({
    label: fullName(node),
    hint: TITLES[node.kind],
    icon: <NamedIcon icon={`place/${node.kind}`} size={18} />,
    onPick: () => goTo(node.id),
  }));
  const query = text.trim();
  return query === "" ? all : fuzzysort.go(query, all, { key: "label" }).map(({ obj }) => obj);
}

/** For a selected node: all that a change to it reaches, and what it uses itself. */
function emphasisOf(
  repository: Repository,
  picture: Picture,
  selection: readonly string[],
): Set<string> | undefined {
  const selected = new Set(selection.filter((id) => nodesById(repository).has(id)));
  if (selected.size === 0) return undefined;
  const dependencies = [
    ...[...selected].flatMap((id) => reachOf(repository, id).dependencies),
    ...repository.dependencies.filter(({ from }) => selected.has(from)),
  ];
  const ids = [...selected, ...dependencies.flatMap((each) => [edgeId(each), each.from, each.to])];
  return new Set(ids.flatMap((id) => shownAs(picture, id)?.id ?? []));
}

function Drawn({ repository }: { readonly repository: Repository }): ReactNode {
  const { problems, collapsed, selection, unchecked } = useRepository();
  const opening = useStore((state) => state.opening);
  const picture = useMemo(
    () => shownPicture(repository, { problems, collapsed }),
    [repository, problems, collapsed],
  );
  const emphasized = useMemo(
    () => emphasisOf(repository, picture, selection),
    [repository, picture, selection],
  );
  useInspectorDetails(DETAILS);
  return (
    <PictureCanvas
      picture={picture}
      subject={`${opening}`}
      selection={selection}
      emphasized={emphasized}
      onSelect={selectNodes}
      onOpen={({ id }) => openFolder(nodesById(repository).get(id))}
      onCollapse={setCollapsed}
      find={find}
    >
      {unchecked > 0 && (
        <div className={styles.progress}>
          <Spinner label={`Counting problems: ${counted(unchecked, "root")} to go`} />
        </div>
      )}
    </PictureCanvas>
  );
}

export function RepositoryView(): ReactNode {
  useLayoutEffect(followProject, []);
  useViewActions(pictureCanvasActions, EXPORTS);
  const repository = useRepository((state) => state.repository);
  const failure = useRepository((state) => state.failure);
  if (failure !== undefined) throw failure;
  if (repository) return <Drawn repository={repository} />;
  return (
    <Placeholder>
      <Spinner label="Reading the folders…" />
    </Placeholder>
  );
}
