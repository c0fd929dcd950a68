// A statement's principals and conditions.
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { arnHints } from "../../ide/documents/completion";
import { type Data, entriesOf, stringOf, valueOf, withEntry } from "../../ide/documents/data";
import { printJson } from "../../ide/documents/json";
import {
  type Condition,
  CONDITION_KEYS,
  CONDITION_OPERATORS,
  conditionData,
  conditionsOf,
  PRINCIPAL_TYPES,
} from "../../ide/documents/policy";
import { TRUST_PRESETS } from "../../ide/documents/starters";
import type { Hint } from "../../ide/hints/types";
import type { Block } from "../../terraform/types";
import { useStore } from "../state/store";
import { Button, IconButton } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { Select } from "../ui/Select";
import styles from "./Documents.module.css";
import { ValueBox, ValueList } from "./ValueList";

interface PartProps {
  readonly value: Data | undefined;
  readonly block: Block | undefined;
  readonly onChange: (value: Data | undefined) => void;
}

const SERVICES = TRUST_PRESETS.flatMap(({ title, statement }): Hint[] => {
  const service = valueOf(valueOf(statement, "Principal"), "Service");
  return service && "text" in service ? [{ value: service.text, detail: title }] : [];
}).concat(
  ["cloudfront", "cloudtrail", "logs", "s3", "sns"].map((name) => ({ value: `${name}.amazonaws.com` })),
);

function principalHints(type: string, block: Block | undefined): Hint[] {
  if (type === "Service") return SERVICES;
  const types =
    type === "Federated" ? /^aws_iam_(?:openid_connect|saml)_provider$/ : /^aws_iam_(?:role|user)$/;
  return arnHints(useStore.getState(), block, types);
}

export function Principals({ value, block, onChange }: PartProps): ReactNode {
  // A type has its row from when it is chosen, and keeps it while it is empty.
  const [types, setTypes] = useState(() => entriesOf(value).map(([type]) => type));
  if (value && value.kind !== "object")
    return <ValueList name="principal" value={value} onChange={onChange} isSingle />;
  const put = (type: string, values: Data | undefined): void => {
    const next = withEntry(value, type, values);
    onChange(entriesOf(next).length > 0 ? next : undefined);
  };
  const unused = PRINCIPAL_TYPES.filter((type) => !types.includes(type));
  const entries = [
    ...unused.map((type) => ({ label: type, onSelect: () => setTypes([...types, type]) })),
    ...(value ? [] : [{ label: "Everyone (*)", onSelect: () => onChange(stringOf("*")) }]),
  ];
  return (
    <div className={styles.values}>
      {types.map((type) => (
        <div key={type} className={styles.principal}>
          <span>{type}</span>
          <ValueList
            name={`${type} principal`}
            value={valueOf(value, type)}
            hints={() => principalHints(type, block)}
            onChange={(values) => put(type, values)}
          />
        </div>
      ))}
      {entries.length > 0 && (
        <Menu
          entries={entries}
          trigger={
            <Button variant="ghost" size="sm" icon={Plus} className={styles.add}>
              Add a kind of principal
            </Button>
          }
        />
      )}
    </div>
  );
}

export function Conditions({ value, block, onChange }: PartProps): ReactNode {
  // JSON groups conditions by operator, so the rows keep their own order, and stay while they are unfinished.
  const [rows, setRows] = useState<
    readonly (Omit<Condition, "values"> & { id: number; values: Data | undefined })[] | undefined
  >(() => conditionsOf(value)?.map((condition, id) => ({ ...condition, id })));
  if (!rows) return <code>{value && printJson(value, "", "")}</code>;
  const update = (next: typeof rows): void => {
    setRows(next);
    onChange(
      conditionData(next.flatMap(({ values, ...row }) => (values && row.key ? [{ ...row, values }] : []))),
    );
  };
  const add = (): void =>
    setRows([
      ...rows,
      { id: (rows.at(-1)?.id ?? 0) + 1, operator: "StringEquals", key: "", values: undefined },
    ]);
  return (
    <div className={styles.values}>
      {rows.map((row, index) => {
        const change = (part: Partial<typeof row>): void => update(rows.with(index, { ...row, ...part }));
        const operators = [...new Set([...CONDITION_OPERATORS, row.operator])].map((name) => ({
          value: name,
          label: name,
        }));
        const isRepeated = rows
          .slice(0, index)
          .some(({ operator, key }) => key !== "" && operator === row.operator && key === row.key);
        return (
          <div key={row.id} role="group" aria-label={`Condition ${index + 1}`} className={styles.condition}>
            <ValueBox
              label="Condition key"
              placeholder="Key, such as aws:SourceArn"
              value={row.key}
              hints={() => CONDITION_KEYS.map((key) => ({ value: key }))}
              onChange={(key) => change({ key })}
            />
            <Select
              label="Operator"
              value={row.operator}
              options={operators}
              onChange={(operator) => change({ operator })}
            />
            <IconButton
              size="sm"
              icon={X}
              label="Remove condition"
              onClick={() => update(rows.toSpliced(index, 1))}
            />
            <ValueList
              name="value"
              value={row.values}
              hints={() =>
                /^(?:Bool|Null)/.test(row.operator)
                  ? [{ value: "true" }, { value: "false" }]
                  : row.key.endsWith("Arn")
                    ? arnHints(useStore.getState(), block)
                    : []
              }
              onChange={(values) => change({ values })}
            />
            {isRepeated && (
              <p className={styles.fault}>
                A condition above has this key and operator, and only the last one counts.
              </p>
            )}
            {!row.key !== !row.values && (
              <p className={styles.hint}>It is left out until it has both a key and a value.</p>
            )}
          </div>
        );
      })}
      <Button variant="ghost" size="sm" icon={Plus} className={styles.add} onClick={add}>
        Add condition
      </Button>
    </div>
  );
}
