import { Plus, ShieldCheck, Trash2 } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { unknownAction } from "../../checks/body/iam-actions";
import { actionHints } from "../../ide/hints/iam-actions";
import { arnHints } from "../../ide/documents/completion";
import { type Data, dataOf, entriesOf, stringOf, valueOf, withKeyRenamed } from "../../ide/documents/data";
import { printJson } from "../../ide/documents/json";
import type { PolicyKind } from "../../ide/documents/kind";
import {
  missingFrom,
  STATEMENT_KEYS,
  statementsOf,
  withStatementEntry,
  withStatements,
} from "../../ide/documents/policy";
import { TRUST_PRESETS } from "../../ide/documents/starters";
import type { IamActions } from "../../schema/types";
import type { Block } from "../../terraform/types";
import { listed } from "../../terraform/wording";
import { useStore } from "../state/store";
import { Badge } from "../ui/Badge";
import { Button, IconButton } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { Select } from "../ui/Select";
import { Conditions, Principals } from "./PolicyParts";
import styles from "./Documents.module.css";
import { useRowKeys } from "../inspector/panel/use-row-keys";
import { ValueBox, ValueList } from "./ValueList";

interface PolicyContext {
  readonly kind: PolicyKind;
  readonly block: Block | undefined;
  readonly actions: IamActions | undefined;
}

interface StatementProps extends PolicyContext {
  readonly statement: Data;
  readonly number: number;
  readonly onChange: (statement: Data | undefined) => void;
}

/** `Action` or `NotAction`, whichever the statement has, with the choice between the two as its label. */
function Element({
  name,
  statement,
  isNeeded,
  onChange,
  children,
}: Pick<StatementProps, "statement" | "onChange"> & {
  readonly name: string;
  readonly isNeeded: boolean;
  readonly children: (value: Data | undefined, set: (value: Data | undefined) => void) => ReactNode;
}): ReactNode {
  const key = valueOf(statement, `Not${name}`) && !valueOf(statement, name) ? `Not${name}` : name;
  const value = valueOf(statement, key);
  const options = [
    { value: name, label: `${name}s` },
    { value: `Not${name}`, label: `All ${name.toLowerCase()}s but` },
  ];
  return (
    <div role="group" aria-label={`${name}s`} className={styles.row}>
      <div className={styles.label}>
        {value ? (
          <Select
            label={`${name} or Not${name}`}
            value={key}
            options={options}
            onChange={(next) => onChange(withKeyRenamed(statement, key, next))}
          />
        ) : (
          <span>{name}s</span>
        )}
        {isNeeded && <Badge tone="accent">needed</Badge>}
      </div>
      {children(value, (next) => onChange(withStatementEntry(statement, key, next)))}
    </div>
  );
}

function Statement({ statement, number, kind, block, actions, onChange }: StatementProps): ReactNode {
  const remove = (
    <IconButton size="sm" icon={Trash2} label="Remove statement" onClick={() => onChange(undefined)} />
  );
  const shared = { role: "group", "aria-label": `Statement ${number}`, className: styles.statement };
  if (statement.kind !== "object") {
    return (
      <div {...shared}>
        <div className={styles.line}>
          <code className={styles.grow}>
            {"text" in statement ? statement.text : printJson(statement, "", "")}
          </code>
          {remove}
        </div>
      </div>
    );
  }
  const set = (key: string, value: Data | undefined): void =>
    onChange(withStatementEntry(statement, key, value));
  const textOf = (key: string): string => {
    const value = valueOf(statement, key);
    return value && "text" in value ? value.text : "";
  };
  const effects = [...new Set(["Allow", "Deny", textOf("Effect")])].map((value) => ({
    value,
    label: value || "No effect",
  }));
  const missing = missingFrom(statement, kind);
  const element = (name: string) => ({ name, statement, onChange, isNeeded: missing.includes(name) });
  const has = (name: string): boolean =>
    Boolean(valueOf(statement, name) ?? valueOf(statement, `Not${name}`));
  const others = entriesOf(statement).flatMap(([key]) => (STATEMENT_KEYS.includes(key) ? [] : key));
  return (
    <div {...shared}>
      <div className={styles.row}>
        <div className={styles.effect}>
          <Select
            label="Effect"
            value={textOf("Effect")}
            options={effects}
            onChange={(effect) => set("Effect", stringOf(effect))}
          />
        </div>
        <div className={styles.line}>
          <ValueBox
            label="Statement ID"
            placeholder="Statement ID (optional)"
            look="text"
            value={textOf("Sid")}
            onChange={(text) => set("Sid", text ? stringOf(text) : undefined)}
          />
          {remove}
        </div>
      </div>
      {(kind !== "identity" || has("Principal")) && (
        <Element {...element("Principal")}>
          {(value, put) => <Principals value={value} block={block} onChange={put} />}
        </Element>
      )}
      <Element {...element("Action")}>
        {(value, put) => (
          <ValueList
            name="action"
            isNarrow
            value={value}
            onChange={put}
            hints={(typed) => (actions ? actionHints(actions, typed) : [])}
            check={(action) => actions && unknownAction(actions, action)}
          />
        )}
      </Element>
      {(kind !== "trust" || has("Resource")) && (
        <Element {...element("Resource")}>
          {(value, put) => (
            <ValueList
              name="resource"
              value={value}
              onChange={put}
              hints={() => [
                ...arnHints(useStore.getState(), block),
                { value: "*", detail: "Every resource" },
              ]}
            />
          )}
        </Element>
      )}
      <div role="group" aria-label="Conditions" className={styles.row}>
        <div className={styles.label}>
          <span>Conditions</span>
        </div>
        <Conditions
          value={valueOf(statement, "Condition")}
          block={block}
          onChange={(value) => set("Condition", value)}
        />
      </div>
      {others.length > 0 && (
        <p className={styles.hint}>It also has {listed(others)}, which the JSON tab shows.</p>
      )}
    </div>
  );
}

interface PolicyFormProps extends PolicyContext {
  readonly policy: Data;
  readonly onChange: (policy: Data) => void;
}

export function PolicyForm({ policy, onChange, ...context }: PolicyFormProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const statements = statementsOf(policy) ?? [];
  const keys = useRowKeys(statements.map((statement) => JSON.stringify(statement)));
  const add = (statement: Data): void => {
    flushSync(() => onChange(withStatements(policy, [...statements, statement])));
    list.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  };
  const change = (index: number, statement: Data | undefined): void => {
    // Its button goes away with it.
    if (!statement) list.current?.focus();
    onChange(
      withStatements(policy, statement ? statements.with(index, statement) : statements.toSpliced(index, 1)),
    );
  };
  const presets = TRUST_PRESETS.map(({ title, statement }) => ({
    label: title,
    onSelect: () => add(statement),
  }));
  const isTrust = context.kind === "trust";
  return (
    <>
      <div className={styles.toolbar}>
        {isTrust && statements.length > 0 && (
          <Menu
            align="end"
            trigger={
              <Button size="sm" icon={ShieldCheck}>
                Trust…
              </Button>
            }
            entries={presets}
          />
        )}
        <Button size="sm" icon={Plus} onClick={() => add(dataOf({ Effect: "Allow" }))}>
          Add statement
        </Button>
      </div>
      <div ref={list} tabIndex={-1} className={styles.statements}>
        {statements.map((statement, index) => (
          <Statement
            key={keys[index]}
            {...context}
            statement={statement}
            number={index + 1}
            onChange={(next) => change(index, next)}
          />
        ))}
        {statements.length === 0 && !isTrust && <p className={styles.hint}>This policy has no statements.</p>}
        {statements.length === 0 && isTrust && (
          <div role="group" aria-label="Who may assume this role?" className={styles.presets}>
            <h3>Who may assume this role?</h3>
            {presets.map(({ label, onSelect }) => (
              <Button
                key={label}
                onClick={() => {
                  list.current?.focus();
                  onSelect();
                }}
              >
                {label}
              </Button>
            ))}
          </div>
        )}
      </div>
    </>
  );
}
