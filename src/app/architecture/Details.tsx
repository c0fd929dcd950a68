/** The top of the inspector: the blocks behind a node, box or flow. The form of the chosen one is below it. */
import clsx from "clsx";
import { CircleAlert, TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Flow } from "../../cloud/architecture/model/types";
import { EDGE_STYLES } from "../../diagram/architecture/model/style";
import {
  blockAddressOf,
  callOf,
  type Element,
  elementsById,
  type Model,
  type Source,
  sourcesAt,
  sourcesOf,
} from "../../diagram/services/sources";
import { uncertaintyOf } from "../../diagram/services/uncertainty";
import { pushTo } from "../../terraform/cache";
import { configAddress } from "../../terraform/preview/addresses";
import { counted } from "../../terraform/wording";
import type { Action } from "../actions/types";
import { focusCanvas } from "../canvas/state/viewport";
import { BlockIcon, NamedIcon } from "../icons/BlockIcon";
import { Note } from "../inspector/panel/Note";
import panel from "../inspector/panel/Panel.module.css";
import { showUnknownInputs, useInspector } from "../inspector/panel/view";
import { CollapsibleList } from "../inspector/sections/CollapsibleList";
import { useDiagnostics } from "../state/diagnostics";
import { isNeeded } from "../state/needed";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { elementsOf, withContents } from "../views/elements";
import { PICTURE_ACTIONS } from "../views/picture-actions";
import { showElement, usePictureState } from "../views/picture-state";
import { ACTIONS } from "./actions";
import styles from "./Architecture.module.css";
import {
  inspectedAddresses,
  selectedFlows,
  selectInPicture,
  showForm,
  uncover,
  useSelection,
} from "./selection";
import { problemFinder } from "./state/badges";
import { type Drawing, useDrawing } from "./state/drawing";

/** A list may be as long as the project. Find reaches the rest. */
const MAX_ROWS = 200;

function useInspected(): readonly string[] {
  useStore((state) => state.selection);
  useInspector((view) => view.calledBlock);
  return inspectedAddresses();
}

function Rows({ children }: { readonly children: readonly ReactNode[] }): ReactNode {
  return (
    <>
      {children.slice(0, MAX_ROWS)}
      {children.length > MAX_ROWS && <li className={panel.faint}>And {children.length - MAX_ROWS} more.</li>}
    </>
  );
}

interface ListProps {
  readonly model: Model;
  readonly title: string;
  readonly addresses: readonly string[];
}

/** The instances of one block are one row. */
function BlockList({ model, title, addresses }: ListProps): ReactNode {
  const inspected = useInspected();
  const checked = useDiagnostics();
  const problemsOf = useMemo(() => problemFinder(checked), [checked]);
  const rows = new Map<string, { address: string; source: Source }[]>();
  for (const address of addresses) {
    const source = sourcesOf(model.contents).get(address);
    if (source) pushTo(rows, configAddress(source.module, source.block.address), { address, source });
  }
  const rowOf = ([key, all]: [string, { address: string; source: Source }[]]): ReactNode => {
    const [first] = all;
    if (!first) return null;
    const { block, module } = first.source;
    const problems = problemsOf(first.source).filter((problem) => !isNeeded(problem));
    const isError = problems.some(({ severity }) => severity === "error");
    const Icon = isError ? CircleAlert : TriangleAlert;
    return (
      <li key={key}>
        <button
          type="button"
          className={clsx(panel.link, styles.row)}
          title={all.length > 1 ? key : first.address}
          aria-current={all.some(({ source }) => inspected.includes(blockAddressOf(source))) || undefined}
          onClick={() => showForm(first.address)}
        >
          <BlockIcon kind={block.kind} type={block.type} size={16} />
          <span>{block.address}</span>
          {problems.length > 0 && (
            <Icon
              size={13}
              role="img"
              aria-label={counted(problems.length, "problem")}
              color={`var(--${isError ? "danger" : "warning"})`}
            />
          )}
          <small>
            {[all.length > 1 && `×${all.length}`, module.call?.address].filter(Boolean).join(" · ")}
          </small>
        </button>
      </li>
    );
  };
  return (
    <CollapsibleList title={title} count={rows.size} defaultOpen>
      {() => <Rows>{[...rows].map(rowOf)}</Rows>}
    </CollapsibleList>
  );
}

function goTo(id: string): void {
  uncover(id);
  selectInPicture([id]);
  showElement(id);
  // The button that had the focus is gone.
  focusCanvas();
}

function endsOf({ architecture }: Model, { from, to }: Flow): string {
  return [from, to].map((id) => elementsById(architecture).get(id)?.name ?? id).join(" → ");
}

function FlowList({
  model,
  flows,
  open,
}: {
  readonly model: Model;
  readonly flows: readonly Flow[];
  readonly open: boolean;
}): ReactNode {
  const rowOf = (flow: Flow): ReactNode => (
    <li key={flow.id}>
      <button type="button" className={panel.link} title={endsOf(model, flow)} onClick={() => goTo(flow.id)}>
        <span>{endsOf(model, flow)}</span>
        <small>{[flow.kind, flow.label, flow.uncertain && "uncertain"].filter(Boolean).join(" · ")}</small>
      </button>
    </li>
  );
  return (
    <CollapsibleList title="Flows" count={flows.length} defaultOpen={open}>
      {() => <Rows>{flows.map(rowOf)}</Rows>}
    </CollapsibleList>
  );
}

function ServiceList({ elements }: { readonly elements: readonly Element[] }): ReactNode {
  const rowOf = ({ id, name, title, icon }: Element): ReactNode => (
    <li key={id}>
      <button type="button" className={panel.link} title={id} onClick={() => goTo(id)}>
        {icon !== undefined && <NamedIcon icon={icon} size={16} />}
        <span>{name}</span>
        <small>{title}</small>
      </button>
    </li>
  );
  return (
    <CollapsibleList title="Services" count={elements.length} defaultOpen>
      {() => <Rows>{elements.map(rowOf)}</Rows>}
    </CollapsibleList>
  );
}

function Title({ name, kind }: { readonly name: string; readonly kind: string }): ReactNode {
  return (
    <h2 className={styles.title}>
      {name} {kind !== name && <small>{kind}</small>}
    </h2>
  );
}

function Buttons({ actions }: { readonly actions: readonly Action[] }): ReactNode {
  // Whether an action is enabled follows from what the canvas last drew.
  usePictureState((state) => state.view);
  const run = (action: Action): void => {
    focusCanvas();
    action.run();
  };
  return (
    <div className={panel.buttons}>
      {actions
        .filter((action) => action.enabled?.() !== false)
        .map((action) => (
          <Button key={action.id} size="sm" icon={action.icon} onClick={() => run(action)}>
            {action.title}
          </Button>
        ))}
    </div>
  );
}

/** The calls that lead to a node, outermost first. Their inputs are what the root can change of it. */
function callsAround(model: Model, { instances }: Element): string[] {
  const calls: string[] = [];
  for (let [source] = sourcesAt(model, instances); source?.module.call; source = callOf(source.module))
    calls.unshift(source.module.address);
  return calls;
}

function ElementDetails({ model, element }: { readonly model: Model; readonly element: Element }): ReactNode {
  const { id, name, title, instances, parts } = element;
  const flows = model.architecture.flows.filter(({ from, to }) => from === id || to === id);
  return (
    <>
      {instances.length === 0 && <Title name={name} kind={title} />}
      <BlockList
        model={model}
        title="Blocks"
        addresses={[...callsAround(model, element), ...instances, ...parts]}
      />
      <FlowList model={model} flows={flows} open={instances.length === 0} />
    </>
  );
}

function FlowDetails({ model, flow }: { readonly model: Model; readonly flow: Flow }): ReactNode {
  const doubt = useMemo(() => (flow.uncertain ? uncertaintyOf(model, flow) : undefined), [model, flow]);
  return (
    <>
      <Title
        name={endsOf(model, flow)}
        kind={[EDGE_STYLES[flow.kind].name, flow.label].filter(Boolean).join(" · ")}
      />
      {doubt && (
        <Note actions={doubt.hasInputs ? { "Show the unknown inputs": showUnknownInputs } : undefined}>
          This flow is uncertain, so it is dashed. {doubt.reasons.join(" ")}
        </Note>
      )}
      <BlockList model={model} title="Caused by" addresses={flow.causes} />
      <Buttons actions={[{ ...ACTIONS.remove, title: "Delete this flow…" }]} />
    </>
  );
}

/** A group, a module's box, a note, the title, or several things. */
function OtherDetails({
  drawing,
  ids,
}: {
  readonly drawing: Drawing;
  readonly ids: readonly string[];
}): ReactNode {
  const { model, picture } = drawing;
  const only = ids.length === 1 ? elementsOf(picture).get(ids[0] ?? "") : undefined;
  const named = only?.kind === "node" ? only.node : only?.kind === "box" ? only.box : undefined;
  const inside = withContents(picture, ids);
  for (const { id, members = [] } of picture.nodes)
    if (inside.has(id)) for (const member of members) inside.add(member);
  const { group, rename, ungroup, hide, remove } = ACTIONS;
  const isText = only !== undefined && !named;
  return (
    <>
      <Title
        name={named?.name ?? (!only ? `${ids.length} selected` : only.kind === "note" ? "Note" : "Title")}
        kind=""
      />
      <Buttons
        actions={
          isText
            ? [{ ...PICTURE_ACTIONS.open, title: "Edit", icon: rename.icon }, remove]
            : [PICTURE_ACTIONS.fold, group, rename, ungroup, hide]
        }
      />
      <ServiceList elements={model.architecture.nodes.filter(({ id }) => inside.has(id))} />
    </>
  );
}

function contentOf(drawing: Drawing, ids: readonly string[]): ReactNode {
  const { model } = drawing;
  const [id = "", other] = ids;
  const element = other === undefined ? elementsById(model.architecture).get(id) : undefined;
  if (element) return <ElementDetails key={id} model={model} element={element} />;
  const flows = other === undefined ? selectedFlows(drawing, ids) : [];
  if (flows.length > 1) return <FlowList model={model} flows={flows} open />;
  return flows[0] ? (
    <FlowDetails model={model} flow={flows[0]} />
  ) : (
    <OtherDetails drawing={drawing} ids={ids} />
  );
}

export function Details(): ReactNode {
  const drawing = useDrawing((state) => state.drawing);
  const ids = useSelection((state) => state.ids);
  const hasForm = useInspected().length > 0;
  return (
    drawing && (
      <div
        role="group"
        aria-label="Selected in the picture"
        className={clsx(styles.details, hasForm && styles.aboveForm)}
      >
        {contentOf(drawing, ids)}
      </div>
    )
  );
}
