import { type ReactNode, useCallback, useEffect, useLayoutEffect } from "react";
import { elementsById } from "../../diagram/services/sources";
import panels from "../canvas/panels/Panels.module.css";
import { focusCanvas } from "../canvas/state/viewport";
import { useInspectorDetails, useViewActions } from "../state/views";
import { PickList } from "../ui/PickList";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";
import { shownAs } from "../views/elements";
import { PictureCanvas } from "../views/PictureCanvas";
import { architectureActions, menuEntries, open, useConnectingFrom } from "./actions";
import styles from "./Architecture.module.css";
import { collapse } from "./arranging";
import { listenToClipboard } from "./clipboard";
import { Details } from "./Details";
import { connect, EDITING } from "./editing";
import { exportActions } from "./export";
import { connectionTargets, findInArchitecture } from "./find";
import { EmptyPicture, Gaps } from "./Notices";
import { DROP_HANDLERS } from "./palette-drop";
import { followSelection, returnToRoot, selectInPicture, useSelection } from "./selection";
import { followViews, useChosenView } from "./state/chosen-view";
import { currentDrawing, type Drawing, followModel, useDrawing } from "./state/drawing";
import { followDocument, useModel } from "./state/model";
import { useOverlay } from "./state/overlay";
import { NamingDialog, Tools } from "./Tools";

const DETAILS = <Details />;

function follow(): () => void {
  const stops = [followViews(), followDocument(), followModel(), followSelection()];
  return () => stops.forEach((stop) => stop());
}

/** What is added from the palette goes into the root, since that is what the picture shows. */
function addToRoot(): () => void {
  const listening = new AbortController();
  const onPalette = ({ target }: Event): void => {
    if (target instanceof Element && target.closest('[aria-label="Palette"]')) returnToRoot();
  };
  for (const type of ["focusin", "pointerdown"]) document.addEventListener(type, onPalette, listening);
  return () => listening.abort();
}

/** A collapsed group has the address of the first node in it. */
function addressOf(id: string): string | undefined {
  const drawing = currentDrawing();
  const shown = drawing && shownAs(drawing.picture, id);
  const ids = [id, ...((shown?.kind === "node" && shown.node.members) || [])];
  return ids.find((each) => drawing && elementsById(drawing.model.architecture).get(each)?.instances.length);
}

function ConnectPrompt({ from }: { readonly from: string }): ReactNode {
  const picksFor = useCallback(
    (query: string) => connectionTargets(from, query, (to) => connect(from, to)),
    [from],
  );
  return (
    <search className={panels.finder} onBlur={() => useConnectingFrom.setState({ from: undefined })}>
      <PickList label="Connect to" picksFor={picksFor} onClose={focusCanvas} />
    </search>
  );
}

const onCollapse = (id: string, collapsed: boolean): void => collapse([id], collapsed);

function Drawn({ drawing }: { readonly drawing: Drawing }): ReactNode {
  const selection = useSelection((state) => state.ids);
  const root = useModel((state) => state.subject);
  const view = useChosenView((state) => state.name);
  const from = useConnectingFrom((state) => state.from);
  useInspectorDetails(selection.length > 0 ? DETAILS : undefined);
  return (
    <PictureCanvas
      picture={drawing.picture}
      subject={`${root} ${view}`}
      selection={selection}
      onSelect={selectInPicture}
      onOpen={open}
      onCollapse={onCollapse}
      find={findInArchitecture}
      addressOf={addressOf}
      menuEntries={menuEntries}
      editing={EDITING}
      dropHandlers={DROP_HANDLERS}
      tools={<Tools drawing={drawing} />}
    >
      <EmptyPicture drawing={drawing} />
      <Gaps drawing={drawing} />
      {from !== undefined && <ConnectPrompt from={from} />}
    </PictureCanvas>
  );
}

export function ArchitectureView(): ReactNode {
  useLayoutEffect(follow, []);
  useEffect(addToRoot, []);
  useEffect(listenToClipboard, []);
  useViewActions(architectureActions, exportActions);
  const drawing = useDrawing((state) => state.drawing);
  const failure = useModel((state) => state.failure);
  const banner = useOverlay(({ overlay }) => overlay?.banner);
  if (failure !== undefined) throw failure;
  return (
    <>
      {banner}
      <div className={styles.view}>
        {drawing ? (
          <Drawn drawing={drawing} />
        ) : (
          <Placeholder>
            <Spinner label="Working out the architecture…" />
          </Placeholder>
        )}
      </div>
      <NamingDialog />
    </>
  );
}
