import { type ReactNode, useEffect, useId, useMemo, useState } from "react";
import type { Outcome } from "../../edit/operations/types";
import { messageOf } from "../../io/input-error";
import { isChanged, isDestructive, summaryOf } from "../../terraform/changes/wording";
import { counted, listed } from "../../terraform/wording";
import { ChangeList } from "../changes/ChangeList";
import { useEnvironments } from "../environments/state";
import { FileDiff } from "../project/FileDiff";
import { run } from "../state/editing";
import type { RefactoringRequest } from "../state/refactorings";
import { type State, useStore } from "../state/store";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { Checkbox } from "../ui/Checkbox";
import { Dialog } from "../ui/Dialog";
import { Select } from "../ui/Select";
import { Spinner } from "../ui/Spinner";
import { TextInput } from "../ui/TextInput";
import { type Forecast, forecastOf } from "./forecast";
import { type Answers, type Field, type Form, formOf } from "./forms";
import styles from "./Refactor.module.css";

/** Long enough for a name to be typed without the refactoring being worked out for each letter. */
const PAUSE_MS = 200;

interface Trial {
  readonly form: Form;
  readonly context: State;
  readonly outcome: Outcome;
  /** A text says why there is none. */
  readonly forecast?: Forecast | string;
}

/** The last answers that were tried, with the forecast once it is there. */
function useTrial(form: Form | undefined, request: RefactoringRequest): Trial | undefined {
  const [trial, setTrial] = useState<Trial>();
  useEffect(() => {
    if (!form) return undefined;
    let isCurrent = true;
    const attempt = async (): Promise<void> => {
      const context = useStore.getState();
      const tried = { form, context, outcome: form.operation(context) };
      setTrial(tried);
      if (tried.outcome.kind === "refusal") return;
      const imported =
        form.imports === undefined ? undefined : { block: request.blocks[0] ?? "", address: form.imports };
      // The text shows first.
      await new Promise((resolve) => setTimeout(resolve));
      const forecast = isCurrent ? await forecastOf(context, tried.outcome, imported).catch(messageOf) : "";
      if (isCurrent) setTrial({ ...tried, forecast });
    };
    const fail = (error: unknown): void =>
      setTrial({
        form,
        context: useStore.getState(),
        outcome: { kind: "refusal", reason: `That didn't work. ${messageOf(error)}` },
      });
    const timer = setTimeout(() => void attempt().catch(fail), PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [form, request]);
  return trial;
}

function FieldView({
  field,
  onChange,
}: {
  readonly field: Field;
  readonly onChange: (value: string | boolean) => void;
}): ReactNode {
  const { label } = field;
  if (field.kind === "flag") return <Checkbox label={label} checked={field.value} onChange={onChange} />;
  return (
    <div className={styles.field}>
      <span aria-hidden>{label}</span>
      {field.kind === "choice" ? (
        <Select
          label={label}
          value={field.value}
          options={field.options.map((value) => ({ value, label: value }))}
          onChange={onChange}
        />
      ) : (
        <TextInput
          mono
          aria-label={label}
          value={field.value}
          placeholder={field.placeholder}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </div>
  );
}

function ForecastView({ forecast }: Pick<Trial, "forecast">): ReactNode {
  const environment = useEnvironments((state) => state.current.name);
  if (forecast === undefined) return <Spinner label="Working out the forecast…" />;
  if (typeof forecast === "string") return <Banner tone="warning">There is no forecast. {forecast}</Banner>;
  const { comparison, newErrors } = forecast;
  const changes = comparison.changes.filter(isChanged);
  const isHarmless = changes.every(({ action }) => action === "no-op" || action === "forget");
  return (
    <>
      {newErrors.length > 0 && (
        <Banner tone="danger">
          <b>This leaves {counted(newErrors.length, "new error")} to fix.</b>{" "}
          {newErrors.slice(0, 3).join(" ")}
        </Banner>
      )}
      <Banner tone={changes.some(isDestructive) ? "warning" : isHarmless ? "success" : "neutral"}>
        <b>{summaryOf(comparison)}.</b>{" "}
        {isHarmless && changes.length > 0 && "Nothing is destroyed or changed."}
      </Banner>
      <p className={styles.note}>
        A forecast from the code, for the environment {environment}. It doesn't see drift.{" "}
        {comparison.notes.join(" ")}
      </p>
      <ChangeList label="Instances" changes={changes} compact />
    </>
  );
}

function Result({ trial: { form, context, outcome, forecast } }: { readonly trial: Trial }): ReactNode {
  if (outcome.kind === "refusal")
    return <Banner tone={form.isIncomplete ? "neutral" : "danger"}>{outcome.reason}</Banner>;
  return (
    <div className={styles.result}>
      <section aria-label="Changed files" className={styles.column} tabIndex={0}>
        <p className={styles.note}>
          {counted(outcome.files.size, "file")}: {listed([...outcome.files.keys()], 8)}
        </p>
        {[...outcome.files].map(([path, text]) => (
          <FileDiff key={path} title={path} before={context.document.files.get(path) ?? null} after={text} />
        ))}
      </section>
      <section aria-label="Forecast" className={styles.column} tabIndex={0}>
        <ForecastView forecast={forecast} />
        {outcome.notice && <Banner>{outcome.notice}</Banner>}
      </section>
    </div>
  );
}

interface RefactorDialogProps {
  readonly request: RefactoringRequest;
  readonly onClose: () => void;
}

export function RefactorDialog({ request, onClose }: RefactorDialogProps): ReactNode {
  const project = useStore((state) => state.project);
  const [answers, setAnswers] = useState<Answers>({});
  const [refusal, setRefusal] = useState<{ readonly form: Form; readonly reason: string }>();
  const form = useMemo(
    () => formOf({ ...useStore.getState(), project }, request, answers),
    [project, request, answers],
  );
  const trial = useTrial(form, request);
  const id = useId();
  useEffect(() => {
    if (!form) onClose();
  }, [form, onClose]);
  if (!form) return null;

  const apply = (): void => {
    const outcome = run(form.operation, { quiet: true });
    if (outcome.kind === "refusal") setRefusal({ form, reason: outcome.reason });
    else onClose();
  };
  const isRefused = trial?.form === form && trial.outcome.kind === "refusal";
  const view = (field: Field): ReactNode => (
    <FieldView
      key={field.name}
      field={field}
      onChange={(value) => setAnswers({ ...answers, [field.name]: value })}
    />
  );
  // A dialog that asks for nothing else opens with the focus on a checkbox, where Enter submits as in any form.
  const footer = (
    <>
      <div className={styles.flags} role="presentation" onKeyDown={({ key }) => key === "Enter" && apply()}>
        {form.fields.filter(({ kind }) => kind === "flag").map(view)}
      </div>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={id} disabled={isRefused}>
        {form.verb}
      </Button>
    </>
  );
  return (
    <Dialog size="xl" title={form.title} description={form.description} onClose={onClose} footer={footer}>
      <form
        id={id}
        className={styles.fields}
        onSubmit={(event) => {
          event.preventDefault();
          apply();
        }}
      >
        {form.fields.filter(({ kind }) => kind !== "flag").map(view)}
      </form>
      <div className={styles.trial} aria-busy={trial?.form !== form}>
        {refusal?.form === form && !isRefused && <Banner tone="danger">{refusal.reason}</Banner>}
        {trial ? <Result trial={trial} /> : <Spinner label="Working out the change…" />}
      </div>
    </Dialog>
  );
}
