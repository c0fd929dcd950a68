import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { assumptionText, parseAssumption } from "../../../ide/environments/assumption-text";
import type { UnknownInput } from "../../../ide/environments/unknown-inputs";
import { typeLabel } from "../../../terraform/values/cty";
import { displayValue } from "../../../terraform/values/display";
import { counted } from "../../../terraform/wording";
import { assume, useEnvironments } from "../../environments/state";
import { usePreview } from "../../environments/use-preview";
import { currentUnknownInputs } from "../../problems/checking";
import { Button } from "../../ui/Button";
import { DraftInput } from "../draft-input/DraftInput";
import type { Write } from "../draft-input/use-draft";
import { SmallButton } from "../fields/SmallButton";
import { Note } from "../panel/Note";
import { useInspector } from "../panel/view";
import styles from "./Assumptions.module.css";

const HEADINGS: Record<UnknownInput["status"], string> = {
  blocking: "Holding back instances",
  unknown: "Leaving values unknown",
  assumed: "Assumed by you",
  "stand-in": "Stand-ins in use",
  unused: "Assumed, but not used",
};

const SHOWN_AT_FIRST = 12;
/** The list reads the whole preview, so the checks' worker makes it, after a pause in the typing. */
const PAUSE_MS = 250;

export function useUnknownInputs(): readonly UnknownInput[] {
  const state = usePreview();
  const [inputs, setInputs] = useState<readonly UnknownInput[]>();
  const isFirst = useRef(true);
  useEffect(() => {
    let isCurrent = true;
    const list = (): void => {
      isFirst.current = false;
      // If the worker fails, Problems says so, and the last list stays.
      currentUnknownInputs().then(
        (listed) => isCurrent && setInputs(listed),
        () => undefined,
      );
    };
    const timer = setTimeout(list, isFirst.current ? 0 : PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [state]);
  return inputs ?? [];
}

function effectOf({ status, resources, values }: UnknownInput): string {
  if (status === "unused") return "Nothing reads it, or it has a value now.";
  const parts = [
    resources > 0 && `the instances of ${counted(resources, "resource")}`,
    values > 0 && counted(values, "value"),
  ].filter(Boolean);
  return parts.length > 0 ? `Decides ${parts.join(" and ")}.` : "";
}

function AssumptionRow({ input }: { readonly input: UnknownInput }): ReactNode {
  const { name, constraint, standIn } = input;
  const id = useId();
  const stored = useEnvironments(({ current }) => current.assumptions.get(name));
  const secret = useEnvironments(({ secrets }) => secrets.get(name));
  const expression = secret ?? stored;
  const isSensitive = input.isSensitive || secret !== undefined;
  const write: Write = (text, final) => {
    if (!final) return "later";
    const parsed = text.trim() === "" ? undefined : parseAssumption(text, constraint);
    const outcome = typeof parsed === "object" ? parsed : assume(name, parsed, isSensitive);
    return outcome.kind === "refusal" ? { problem: outcome.reason } : "done";
  };
  return (
    <div className={styles.row} data-input={name}>
      <div className={styles.name}>
        <label htmlFor={id}>
          {name.split(/(?<=\.)/).flatMap((part, index) => [part, <wbr key={index} />])}
        </label>
        {expression !== undefined && (
          <SmallButton
            icon={X}
            label={`Stop assuming ${name}`}
            onClick={() => assume(name, undefined, isSensitive)}
          />
        )}
      </div>
      <DraftInput
        id={id}
        label={`Assume ${name}`}
        look={isSensitive ? "secret" : "code"}
        value={expression === undefined ? "" : assumptionText(expression, constraint)}
        placeholder={standIn ? displayValue(standIn) : typeLabel(constraint.type)}
        write={write}
      />
      <p className={styles.effect}>
        {effectOf(input)} {isSensitive && stored === undefined && "Sensitive, so it is kept in memory only."}
      </p>
      {isSensitive && stored !== undefined && (
        <Note tone="warning" actions={{ "Keep it in memory only": () => assume(name, expression, true) }}>
          This is sensitive, and groundplan.json still holds its value.
        </Note>
      )}
    </div>
  );
}

/** What the preview lacks, most costly first, with a box to assume a value for each. */
export function Assumptions({ inputs }: { readonly inputs: readonly UnknownInput[] }): ReactNode {
  const environment = useEnvironments(({ current }) => current.name);
  const isWanted = useInspector((view) => view.wantsUnknownInputs) && inputs.length > 0;
  const [showsAll, setShowsAll] = useState(false);
  const section = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!isWanted) return;
    section.current?.scrollIntoView();
    section.current?.querySelector("input")?.focus({ preventScroll: true });
    useInspector.setState({ wantsUnknownInputs: false });
  }, [isWanted]);
  if (inputs.length === 0) return null;
  const shown = inputs.filter(
    ({ status }, index) => showsAll || index < SHOWN_AT_FIRST || status === "assumed" || status === "unused",
  );
  return (
    <div ref={section} role="group" aria-label="Assumptions" className={styles.assumptions}>
      <h2>Assumptions</h2>
      <p className={styles.effect}>For the preview of {environment} only.</p>
      {/* One flat list, so that a row keeps the focus when it moves under another heading. */}
      {shown.flatMap((input, index) => [
        input.status !== shown[index - 1]?.status && <h3 key={input.status}>{HEADINGS[input.status]}</h3>,
        <AssumptionRow key={`${environment} ${input.name}`} input={input} />,
      ])}
      {shown.length < inputs.length && (
        <Button size="sm" onClick={() => setShowsAll(true)}>
          Show {inputs.length - shown.length} more
        </Button>
      )}
    </div>
  );
}
