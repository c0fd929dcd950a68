/** The inspector, in the Repository view: what a change to the selected folder reaches, and what that uses. */
import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import type { ProblemCount } from "../../checks/problem-counts";
import { edgeId, fullName, shortName, shortVersion, TITLES } from "../../diagram/repository/content";
import { baseName, dirOf } from "../../terraform/paths";
import {
  type Dependency,
  nodesById,
  reachOf,
  type Repository,
  type RepositoryNode,
} from "../../terraform/repository/repository";
import type { Block } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";
import { BlockIcon, NamedIcon } from "../icons/BlockIcon";
import { Note } from "../inspector/panel/Note";
import panel from "../inspector/panel/Panel.module.css";
import { CollapsibleList } from "../inspector/sections/CollapsibleList";
import { Button } from "../ui/Button";
import { withContents } from "../views/elements";
import { selectedElements, usePictureState } from "../views/picture-state";
import { goTo, openBlock, openFolder } from "./navigation";
import { useRepository } from "./state";

interface Props {
  readonly repository: Repository;
}

function NodeList({
  repository,
  title,
  ids,
}: Props & { readonly title: string; readonly ids: readonly string[] }): ReactNode {
  const nodes = [...new Set(ids)].flatMap((id) => nodesById(repository).get(id) ?? []);
  const rowOf = (node: RepositoryNode): ReactNode => (
    <li key={node.id}>
      <button
        type="button"
        className={panel.link}
        aria-label={fullName(node)}
        title={fullName(node)}
        onClick={() => goTo(node.id)}
      >
        <NamedIcon icon={`place/${node.kind}`} size={16} />
        <span>{shortName(node)}</span>
        {"dir" in node && <small>{baseName(dirOf(node.dir))}</small>}
      </button>
    </li>
  );
  return (
    <CollapsibleList title={title} count={nodes.length} defaultOpen>
      {() => nodes.map(rowOf)}
    </CollapsibleList>
  );
}

function BlockList({
  title,
  blocks,
}: {
  readonly title: string;
  readonly blocks: readonly Block[];
}): ReactNode {
  const rowOf = (block: Block): ReactNode => (
    <li key={block.id}>
      <button type="button" className={panel.link} title={block.file} onClick={() => openBlock(block)}>
        <BlockIcon kind={block.kind} type={block.type} size={16} />
        <span>{block.address}</span>
        <small>{baseName(dirOf(block.file))}</small>
      </button>
    </li>
  );
  return (
    <CollapsibleList title={title} count={blocks.length} defaultOpen>
      {() => blocks.map(rowOf)}
    </CollapsibleList>
  );
}

function problemsText({ errors, warnings }: ProblemCount): string {
  return listed(
    [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")].filter(
      (each) => each !== false,
    ),
  );
}

function NodeDetails({ repository, node }: Props & { readonly node: RepositoryNode }): ReactNode {
  const problems = useRepository((state) => ("dir" in node ? state.problems.get(node.dir) : undefined));
  const { roots, readers } = reachOf(repository, node.id);
  const used = (kind: Dependency["kind"]): string[] =>
    repository.dependencies.flatMap((each) => (each.from === node.id && each.kind === kind ? [each.to] : []));
  const facts = [
    TITLES[node.kind],
    "backend" in node && `${node.backend} backend`,
    "versions" in node && node.versions.map(shortVersion).join(", "),
    problems && problemsText(problems),
  ];
  return (
    <>
      <div className={panel.identity}>
        <NamedIcon icon={`place/${node.kind}`} size={28} />
        <div className={panel.grow}>
          <h2 className={panel.name}>{shortName(node)}</h2>
          {fullName(node).includes("/") && <p className={panel.faint}>{fullName(node)}</p>}
          <p className={panel.faint}>{facts.filter(Boolean).join(" · ")}</p>
        </div>
      </div>
      {"dir" in node && (
        <div className={panel.buttons}>
          <Button size="sm" icon={FolderOpen} onClick={() => openFolder(node)}>
            Open
          </Button>
        </div>
      )}
      {node.kind === "state" && <Note>No root here has a backend that is known to write this state.</Note>}
      {node.kind === "module" && roots.length === 0 && <Note>No root here calls this module.</Note>}
      <NodeList
        repository={repository}
        title="Roots that a change reaches"
        ids={roots.filter((id) => id !== node.id)}
      />
      <NodeList repository={repository} title="Roots that it reaches through state" ids={readers} />
      <NodeList repository={repository} title="Calls" ids={used("call")} />
      <NodeList repository={repository} title="Reads the state of" ids={used("state")} />
      {node.kind === "root" && (
        <BlockList title="Reads of a state that isn't known" blocks={node.unknownReads} />
      )}
    </>
  );
}

function EdgeDetails({ repository, ids }: Props & { readonly ids: readonly string[] }): ReactNode {
  const members = new Set(ids);
  const dependencies = repository.dependencies.filter((each) => members.has(edgeId(each)));
  return (
    <>
      {dependencies.every(({ uncertain }) => uncertain) && (
        <Note>
          Dashed, because a setting of the backend or of the read is unknown or assumed, or several roots
          write this state.
        </Note>
      )}
      <BlockList title="Caused by" blocks={[...new Set(dependencies.flatMap(({ blocks }) => blocks))]} />
    </>
  );
}

/** With nothing selected, it says where the problems are. */
function Summary({ repository }: Props): ReactNode {
  const problems = useRepository((state) => state.problems);
  const count = (kind: RepositoryNode["kind"]): number =>
    repository.nodes.filter((node) => node.kind === kind).length;
  const having = (kind: keyof ProblemCount): string[] =>
    repository.nodes.flatMap((node) => ("dir" in node && problems.get(node.dir)?.[kind] ? [node.id] : []));
  return (
    <>
      <h2 className={panel.name}>
        {counted(count("root"), "root")} and {counted(count("module"), "module")}
      </h2>
      <p className={panel.faint}>
        Select a module to see every root that a change to it reaches. Double-click a folder to open it.
      </p>
      <NodeList repository={repository} title="With errors" ids={having("errors")} />
    </>
  );
}

function Selected({ repository }: Props): ReactNode {
  const view = usePictureState((state) => state.view);
  const [first, ...others] = selectedElements(view);
  if (!view || !first) return <Summary repository={repository} />;
  const node = others.length === 0 ? nodesById(repository).get(first.id) : undefined;
  if (node) return <NodeDetails key={node.id} repository={repository} node={node} />;
  if (first.kind === "edge") return <EdgeDetails repository={repository} ids={first.edge.members} />;
  const inside = withContents(view.picture, view.selection);
  const ids = view.picture.nodes.flatMap(({ id, members = [id] }) => (inside.has(id) ? members : []));
  return <NodeList repository={repository} title="Selected" ids={ids} />;
}

export function Details(): ReactNode {
  const repository = useRepository((state) => state.repository);
  return (
    repository && (
      <div role="group" aria-label="Selected in the picture" className={panel.scroll} tabIndex={0}>
        <Selected repository={repository} />
      </div>
    )
  );
}
