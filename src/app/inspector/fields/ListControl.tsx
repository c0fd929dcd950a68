import { Plus } from "lucide-react";
import { type ReactNode, use } from "react";
import { expression } from "../../../hcl/print";
import { isScalar, literalControlOf } from "../../../ide/form/controls";
import { partOf, partsOf } from "../../../ide/form/collections";
import { remainingProblems, problemsUnder } from "../../../ide/form/problems";
import { containsMatch } from "../../../ide/form/search";
import { setArgument } from "../../../edit/operations/arguments";
import { run } from "../../state/editing";
import { Button } from "../../ui/Button";
import { useRowKeys } from "../panel/use-row-keys";
import { useEditor, ViewContext } from "./context";
import styles from "./Field.module.css";
import { type FieldProps, NestedField } from "./nested";
import { ProblemNotes } from "./ProblemNotes";

/** The items, and an empty box after them that becomes one more as soon as it is typed in. */
export function ListControl({ field, problems }: FieldProps): ReactNode {
  const { target, readOnly, focus } = useEditor();
  const { matches } = use(ViewContext);
  const items = partsOf(field);
  const keys = useRowKeys(items.map((item) => item.code));
  const next = readOnly ? undefined : partOf(field, items.length);
  const control = next && literalControlOf(next);
  const rows = next && (isScalar(control) || containsMatch(matches, next.path)) ? [...items, next] : items;
  return (
    <div className={styles.parts}>
      {rows.map((item, index) => (
        <NestedField
          key={keys[index]}
          field={item}
          problems={problemsUnder(problems, item.path)}
          label={item.value ? `${field.name} item ${index + 1}` : field.name}
          onEnter={(text) => focus([...field.path, text === "" ? index : index + 1])}
        />
      ))}
      {next && !isScalar(control) && (
        <Button
          variant="ghost"
          size="sm"
          icon={Plus}
          className={styles.add}
          onClick={() => {
            run(setArgument(target, next.path, expression(control === "list" ? "[]" : "{}")));
            focus(next.path);
          }}
        >
          Add {field.name}
        </Button>
      )}
      <ProblemNotes problems={remainingProblems(problems, rows)} readOnly={readOnly} />
    </div>
  );
}
