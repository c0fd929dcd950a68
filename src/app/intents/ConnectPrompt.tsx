import { ArrowRight, BookOpen, Link2, type LucideIcon, Pencil, ShieldCheck, Zap } from "lucide-react";
import {
  type ReactNode,
  useCallback,
  useEffect,
  useId,
  useMemo,
  useState,
  useSyncExternalStore,
} from "react";
import type { Action } from "../../edit/intents/model/intent";
import { type Plan, planOffer, titleOf } from "../../edit/intents/offers";
import { after } from "../../edit/operations/apply";
import type { Refusal } from "../../edit/operations/types";
import { outermostCall } from "../../edit/suggest/call-outputs";
import { connect } from "../../edit/suggest/connect";
import { isLikely, type Proposal, planConnection } from "../../edit/suggest/proposals";
import type { Point } from "../../io/document";
import type { Block } from "../../terraform/types";
import { currentPreview, subscribeToPreview } from "../state/preview";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { type Choice, PickList } from "../ui/PickList";
import { Popover } from "../ui/Popover";
import { TextInput } from "../ui/TextInput";
import { acceptOffer, itemsAt, loadSchemasFor, offersFor, siteOf } from "./arrows";
import styles from "./Intents.module.css";
import { PlanView } from "./PlanView";
import { referenceChoice } from "./references";
import { type ConnectRequest, closeArrowQuestion } from "./state";

const ICONS: Readonly<Record<Action, LucideIcon>> = {
  allow: ShieldCheck,
  send: ArrowRight,
  read: BookOpen,
  write: Pencil,
  trigger: Zap,
};

type Row = Choice &
  ({ readonly offer: number; readonly port: number | undefined } | { readonly proposal: Proposal });

/** The block of the open module that an end is, or is in. */
function blockAt(end: ConnectRequest["from"]): Block | undefined {
  const [item] = end === "internet" ? [] : itemsAt(end);
  const { instance } = currentPreview();
  const address =
    item &&
    (item.module === instance ? item.block.address : outermostCall(instance, item.module).call?.address);
  return useStore.getState().module.byAddress.get(address ?? "");
}

function rowsFor(request: ConnectRequest): { rows: Row[]; caution: string | undefined } {
  const offers = offersFor(request);
  const titles = offers.map(titleOf);
  const intents = offers.map((offer, index): Row => {
    const Icon = ICONS[offer.intent.action];
    const { port } = offer;
    // Two services of one call may have the same short name.
    const hint =
      titles.indexOf(titleOf(offer)) === titles.lastIndexOf(titleOf(offer))
        ? undefined
        : [offer.from, offer.to].map((end) => (end === "internet" ? end : end[0].block.address)).join(" → ");
    return {
      offer: index,
      port,
      label: titleOf(offer),
      hint,
      icon: <Icon size={15} />,
      onPick: () => undefined,
    };
  });
  const [a, b] = [blockAt(request.from), blockAt(request.to)];
  const plan = a && b && a !== b ? planConnection(useStore.getState(), a, b) : undefined;
  const references = (plan?.proposals ?? []).map(
    (proposal): Row => ({
      ...referenceChoice(proposal),
      proposal,
      icon: <Link2 size={15} />,
    }),
  );
  const missing = [request.from, request.to]
    .flatMap((end) => (end === "internet" ? [] : itemsAt(end)))
    .find(({ block }) => block.kind === "module");
  const isUnclear = intents.length === 0 && (plan?.confidence ?? "none") === "none";
  return {
    rows: [...intents, ...references],
    caution: !isUnclear
      ? undefined
      : missing
        ? `${missing.configAddress} is not installed, so what it builds isn't known. Run terraform init.`
        : "There is no usual way to connect these two. Choose a reference only if you know that it fits.",
  };
}

/** Beside intents or likely references, those that are merely possible wait for a search. */
function matching(rows: readonly Row[], query: string): Choice[] {
  const words = query.toLowerCase().split(/\s+/);
  const hasIntents = rows.some((row) => "offer" in row);
  const isLead = (row: Row): boolean =>
    !("proposal" in row) || isLikely(row.proposal) || row.proposal.path[0] === "depends_on";
  const hasLead = hasIntents || rows.some((row) => "proposal" in row && isLikely(row.proposal));
  const found = rows.filter((row) =>
    query === "" && hasLead ? isLead(row) : words.every((word) => row.label.toLowerCase().includes(word)),
  );
  const first = found.find((row) => "proposal" in row);
  const more = query === "" && found.length < rows.length ? " (type to find more)" : "";
  return found.map((row) =>
    row === first && (hasIntents || more) ? { ...row, heading: `Plain references${more}` } : row,
  );
}

function planOf(request: ConnectRequest, row: Row, port: number | undefined): Plan | Refusal | undefined {
  const state = useStore.getState();
  if ("proposal" in row) {
    const transaction = connect(row.proposal)(state);
    return transaction.kind === "refusal"
      ? transaction
      : { kind: "plan", transaction, result: after(state, transaction), cautions: [] };
  }
  const offer = offersFor(request)[row.offer];
  return offer && planOffer(state, siteOf(currentPreview()), { ...offer, port });
}

/** As in the style sheet, with a margin. */
const SIZE = { width: 876, height: 422 };

/** The panel is too large to flip around the pointer, so it is moved just as far as it takes to fit. */
function cornerFor({ x, y }: Point): Point {
  const within = (wanted: number, most: number): number => Math.max(8, Math.min(wanted, most));
  return {
    x: within(x - 140, window.innerWidth - SIZE.width),
    y: within(y + 24, window.innerHeight - SIZE.height),
  };
}

/** What an arrow may mean, beside the code that the highlighted meaning would write. */
export function ConnectPrompt({ request }: { readonly request: ConnectRequest }): ReactNode {
  const portId = useId();
  const preview = useSyncExternalStore(subscribeToPreview, currentPreview);
  const { rows, caution } = useMemo(() => rowsFor(request), [request]);
  const [active, setActive] = useState<Row | undefined>(caution ? undefined : rows[0]);
  const [typedPorts, setTypedPorts] = useState<ReadonlyMap<Row, string>>(new Map());
  const portText = (row: Row | undefined): string | undefined =>
    row && "port" in row && row.port !== undefined ? (typedPorts.get(row) ?? String(row.port)) : undefined;
  const portOf = (row: Row): number | undefined => {
    const text = portText(row);
    return text === undefined ? undefined : /^\s*\d+\s*$/.test(text) ? Number(text) : Number.NaN;
  };
  const port = active && portOf(active);
  // oxlint-disable-next-line react/exhaustive-deps -- The plan reads the preview, which changes as schemas arrive.
  const plan = useMemo(() => active && planOf(request, active, port), [request, active, port, preview]);
  useEffect(() => {
    // If they don't load, choosing the row says so.
    if (plan?.kind === "plan") loadSchemasFor(plan.result).catch(() => undefined);
  }, [plan]);

  const picksFor = useCallback((query: string) => matching(rows, query), [rows]);
  const rowOf = (choice: Choice | undefined): Row | undefined =>
    rows.find(({ label, hint }) => label === choice?.label && hint === choice.hint);
  const choose = (row: Row | undefined): void => {
    if (!row) return;
    // The reason is in view, and a port can still be corrected.
    if (row === active && plan?.kind === "refusal") return;
    closeArrowQuestion();
    if ("offer" in row) void acceptOffer(request, row.offer, portOf(row));
    else row.onPick();
  };
  const isThere = plan?.kind === "plan" && plan.transaction.files.size === 0;

  return (
    <Popover
      label="Connect"
      at={cornerFor(request.at)}
      onClose={closeArrowQuestion}
      className={styles.prompt}
    >
      <div className={styles.choices}>
        <PickList
          label="Filter connections"
          placeholder="What should the arrow mean?"
          picksFor={picksFor}
          caution={caution}
          onHighlight={(choice) => setActive(rowOf(choice))}
          onChoose={(choice) => choose(rowOf(choice))}
          onClose={closeArrowQuestion}
        />
      </div>
      <form
        className={styles.plan}
        onSubmit={(event) => {
          event.preventDefault();
          choose(active);
        }}
      >
        {plan?.kind === "plan" && !isThere ? (
          <PlanView plan={plan} label="Code to write" />
        ) : (
          <output className={styles.message}>
            {plan?.kind === "refusal"
              ? plan.reason
              : isThere
                ? "That is so already. There is nothing to add."
                : "Choose a row to see the code that it writes."}
          </output>
        )}
        <div className={styles.footer}>
          {active && portText(active) !== undefined && (
            <>
              <label htmlFor={portId}>Port</label>
              <TextInput
                id={portId}
                mono
                inputMode="numeric"
                className={styles.port}
                value={portText(active)}
                onFocus={({ target }) => target.select()}
                onChange={({ target }) => setTypedPorts(new Map(typedPorts).set(active, target.value))}
              />
            </>
          )}
          <Button
            type="submit"
            variant="primary"
            size="sm"
            disabled={plan?.kind !== "plan" || isThere}
            className={styles.submit}
          >
            Connect
          </Button>
        </div>
      </form>
    </Popover>
  );
}
