import type { ReactNode } from "react";
import { literalValue } from "../../../hcl/literal";
import type { Field } from "../../../ide/form/types";
import { followCalls, valuesAt } from "../../../terraform/preview/read";
import { positionOf } from "../../environments/InstancePicker";
import { usePreview } from "../../environments/use-preview";
import { useStore } from "../../state/store";
import { useInstanceKey } from "../panel/view";
import { useEditor, writtenIn } from "./context";
import { EvaluatedValue } from "./EvaluatedValue";
import { MachineNote } from "./MachineNote";

function ExpressionValue({ field }: { readonly field: Field }): ReactNode {
  const editor = useEditor();
  const { preview, instance } = usePreview();
  const block = useStore((state) => writtenIn(state, editor)?.block);
  const chosen = useInstanceKey(block?.id);
  const holder = editor.calls ? followCalls(preview.root, editor.calls) : editor.block && instance;
  const [module, key] = holder ? [holder, chosen] : [instance.call?.parent, instance.call?.key];
  if (!block || !module) return null;
  const position = positionOf(module.expansionOf(block.address), key);
  const values = valuesAt(module, block.address, field.path, position);
  const isBlank = values.every(
    (value) => value.kind === "unknown" && !value.marks && !value.source && !value.pieces,
  );
  const [first] = values;
  const isPlain = values.length === 1 && first?.kind === "string" && !first.marks?.sensitive;
  return (
    !isBlank && (
      <>
        <EvaluatedValue values={values} module={module} reader={block} masked={field.schema.sensitive} />
        {isPlain && <MachineNote field={field} evaluated={first.value} />}
      </>
    )
  );
}

/** In a variable file's form: the value that the environment takes from another file, or from an assumption. */
function ValueFromElsewhere({ field, file }: { readonly field: Field; readonly file: string }): ReactNode {
  const { instance } = usePreview();
  const given = instance.context.rootVariable(field.name);
  const { value } = instance.valueOf(`var.${field.name}`);
  const isElsewhere = given ? given.kind === "file" && given.file !== file : value.marks?.assumed.length;
  return isElsewhere ? <EvaluatedValue values={[value]} module={instance} reader={undefined} /> : null;
}

/** What a field comes to in this environment and instance, where its text doesn't already say so. */
export function ValuePreview({
  field,
  isScalar,
}: {
  readonly field: Field;
  readonly isScalar: boolean;
}): ReactNode {
  const { target } = useEditor();
  if (typeof target === "object" && "variableFile" in target)
    return field.path.length === 1 && <ValueFromElsewhere field={field} file={target.variableFile} />;
  const isComputed =
    field.value && field.schema.syntax === undefined && literalValue(field.value) === undefined;
  return isScalar && isComputed && <ExpressionValue field={field} />;
}
