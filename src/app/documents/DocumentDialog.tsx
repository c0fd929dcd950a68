import clsx from "clsx";
import {
  type KeyboardEvent,
  lazy,
  type ReactNode,
  Suspense,
  useDeferredValue,
  useEffect,
  useMemo,
  useState,
} from "react";
import { indexLines } from "../../hcl/lines";
import { pathText } from "../../hcl/path";
import { contentProblems } from "../../ide/documents/completion";
import { type OpenDocument, openDocument, problemsOf, writeDocument } from "../../ide/documents/document";
import { parseJson, patchJson } from "../../ide/documents/json";
import { statementsOf } from "../../ide/documents/policy";
import { hasDirectives, type TextProblem } from "../../ide/documents/template";
import { registerDraft } from "../state/drafts";
import { run } from "../state/editing";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Placeholder } from "../ui/Placeholder";
import { Spinner } from "../ui/Spinner";
import { Tabs } from "../ui/Tabs";
import { TONE_ICONS, toneClass } from "../ui/tone";
import type { DocumentRequest } from "../inspector/panel/open-document";
import { useIamActions } from "../inspector/suggestions/iam-actions";
import styles from "./Documents.module.css";
import { PolicyForm } from "./PolicyForm";

const TextPane = lazy(async () => ({ default: (await import("./TextPane")).TextPane }));

const TABS = [
  { value: "form", label: "Statements" },
  { value: "text", label: "JSON" },
] as const;

const FORMS: Readonly<Record<OpenDocument["form"], string>> = {
  jsonencode: "jsonencode",
  yamlencode: "yamlencode",
  heredoc: "a heredoc",
  string: "a string",
};

const isError = ({ severity }: TextProblem): boolean => severity === "error";

/** The policy that the form can show, if the text is one. */
function policyIn(text: string) {
  const root = hasDirectives(text) ? undefined : parseJson(text).result;
  return root && statementsOf(root.data) && root;
}

function Status({
  problem,
  line,
}: {
  readonly problem: Pick<TextProblem, "severity" | "message">;
  readonly line?: number | undefined;
}): ReactNode {
  const tone = problem.severity === "error" ? "danger" : "warning";
  const Icon = TONE_ICONS[tone];
  return (
    <span className={clsx(styles.problem, toneClass(tone))}>
      <Icon size={14} />
      {line !== undefined && `Line ${line}: `}
      {problem.message}
    </span>
  );
}

interface DocumentDialogProps {
  readonly request: DocumentRequest;
  readonly onClose: () => void;
}

/** Edits a copy of the field's document. Apply writes it back as one step. */
export function DocumentDialog({ request, onClose }: DocumentDialogProps): ReactNode {
  const { target, block, field, kind } = request;
  const [document] = useState(() => openDocument(field, block?.type ?? "", kind));
  const [text, setText] = useState(document.text);
  const [tab, setTab] = useState<"form" | "text">(() => (kind.policy && policyIn(text) ? "form" : "text"));
  const [notice, setNotice] = useState<string>();
  const actions = useIamActions(kind.policy !== undefined);
  const isChanged = text !== document.text;
  const place = pathText(field.path);

  const settled = useDeferredValue(text);
  const problems = useMemo(
    () => [...problemsOf(document, settled), ...contentProblems(document, settled, actions)],
    [document, settled, actions],
  );
  const policy = useMemo(() => (tab === "form" ? policyIn(text) : undefined), [tab, text]);
  const problem = problems.find(isError) ?? problems[0];

  useEffect(() => (isChanged ? registerDraft(() => ({ field: place })) : undefined), [isChanged, place]);

  const change = (next: string): void => {
    setText(next);
    setNotice(undefined);
  };
  const apply = (): void => {
    if (document.isNew && !isChanged) return onClose();
    setNotice(undefined);
    if (contentProblems(document, text, actions).some(isError)) return;
    const outcome = run(writeDocument(target, document, text), { quiet: true });
    if (outcome.kind === "transaction") onClose();
    else if (problem?.severity !== "error") setNotice(outcome.reason);
  };
  const askToClose = (): void => (isChanged ? setNotice("Apply your changes, or discard them.") : onClose());
  const onKeyDownCapture = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    apply();
  };

  const footer = (
    <>
      <output className={styles.status}>
        {notice ? (
          <Status problem={{ severity: "warning", message: notice }} />
        ) : problem ? (
          <Status
            problem={problem}
            line={tab === "text" ? indexLines(settled).positionAt(problem.start).line : undefined}
          />
        ) : (
          <span>
            Written as {FORMS[document.form]}. <code>{"${…}"}</code> is a Terraform expression.
          </span>
        )}
      </output>
      <Button onClick={onClose}>{isChanged ? "Discard" : "Cancel"}</Button>
      <Button variant="primary" disabled={problem?.severity === "error"} onClick={apply}>
        Apply
      </Button>
    </>
  );

  return (
    <Dialog
      size="lg"
      title={block ? `${place} of ${block.address}` : place}
      footer={footer}
      onClose={askToClose}
    >
      <div className={styles.editor} onKeyDownCapture={onKeyDownCapture}>
        {kind.policy && (
          <Tabs label="Way of editing" tabs={TABS} value={tab} onChange={setTab} className={styles.tabs} />
        )}
        {tab === "text" && (
          <Suspense
            fallback={
              <div className={styles.text}>
                <Spinner label="Loading the editor…" />
              </div>
            }
          >
            <TextPane request={request} text={text} problems={problems} actions={actions} onChange={change} />
          </Suspense>
        )}
        {tab === "form" && policy && kind.policy && (
          <PolicyForm
            policy={policy.data}
            kind={kind.policy}
            block={block}
            actions={actions}
            onChange={(data) => change(patchJson(text, policy, data))}
          />
        )}
        {tab === "form" && !policy && (
          <Placeholder title="The form can't show this policy">
            It needs valid JSON whose statements are written out. Edit it in the JSON tab.
          </Placeholder>
        )}
      </div>
    </Dialog>
  );
}
