import type { ReactNode } from "react";
import { sourceOf, type ValueSource } from "../../../ide/form/value-source";
import { variableFileOf } from "../../../terraform/eval/variable-files";
import { followCalls } from "../../../terraform/preview/read";
import type { ModuleInstance } from "../../../terraform/preview/types";
import { dirOf } from "../../../terraform/paths";
import type { Block } from "../../../terraform/types";
import { displayValue } from "../../../terraform/values/display";
import { deepMarks } from "../../../terraform/values/marks";
import type { Value } from "../../../terraform/values/value";
import { listed } from "../../../terraform/wording";
import { openModule, reveal } from "../../state/navigation";
import { currentPreview } from "../../state/preview";
import { useStore } from "../../state/store";
import { Badge } from "../../ui/Badge";
import { showInstance } from "../panel/view";
import styles from "./Notes.module.css";

function goTo(source: ValueSource): void {
  const { project, module, trail } = useStore.getState();
  if (source.kind === "variable-file") {
    const { assignments } = variableFileOf(project, source.file);
    const span = assignments.find(({ name }) => name === source.path[0])?.span ?? { start: 0, end: 0 };
    return reveal({ file: source.file, span, path: source.path, focus: "inspector" });
  }
  const { block, calls, key, path } = source;
  const steps = calls.map((step) => ({ call: step.address, key: step.key }));
  const { root } = currentPreview().preview;
  const crumbs = steps.map((step, depth) => ({
    ...step,
    dir: followCalls(root, steps.slice(0, depth))?.dir ?? "",
  }));
  const isHere =
    dirOf(block.file) === module.dir && crumbs.every(({ call }, depth) => call === trail[depth]?.call);
  if (!isHere) openModule(dirOf(block.file), crumbs);
  showInstance(block.id, key);
  reveal({ blockId: block.id, path, focus: "inspector" });
}

interface EvaluatedValueProps {
  /** Several inside a `dynamic` block. */
  readonly values: readonly Value[];
  readonly module: ModuleInstance;
  readonly reader: Block | undefined;
  readonly masked?: boolean | undefined;
}

const MAX_VALUES = 6;

/** A value in this environment, with what it rests on and where it was written. */
export function EvaluatedValue({ values, module, reader, masked }: EvaluatedValueProps): ReactNode {
  const project = useStore((state) => state.project);
  const [value, other] = values;
  if (!value) return null;
  const namesOf = (mark: "assumed" | "missing"): string[] => [
    ...new Set(values.flatMap((each) => deepMarks(each)?.[mark].map(({ name }) => name) ?? [])),
  ];
  const [assumed, missing] = [namesOf("assumed"), namesOf("missing")];
  const source = other ? undefined : sourceOf(project, module, value, reader);
  const texts = values.slice(0, MAX_VALUES).map((each) => displayValue(each));
  const text = masked ? "(sensitive value)" : texts.join(" · ") + (values.length > MAX_VALUES ? " …" : "");
  const isAttribute = value.kind === "unknown" && value.source?.kind === "attribute" && !masked;
  return (
    <div className={styles.evaluated} data-value>
      <span className={styles.preview}>= {text}</span>{" "}
      {assumed.length > 0 && (
        <Badge tone="warning" title={`It rests on what is assumed for ${listed(assumed)}.`}>
          assumed
        </Badge>
      )}{" "}
      {missing.length > 0 && <span>{isAttribute ? "not looked up" : `needs ${listed(missing, 2)}`}</span>}{" "}
      {source && (
        <button type="button" title={`Go to ${source.label}`} onClick={() => goTo(source)}>
          {isAttribute ? "Go there" : `from ${source.label}`}
        </button>
      )}
    </div>
  );
}
