import { ScanSearch, ShieldCheck } from "lucide-react";
import { argumentName } from "../../../hcl/path";
import type { ScalarControl } from "../../../ide/form/controls";
import type { Field } from "../../../ide/form/types";
import { takesReference } from "../../../ide/form/reference-candidates";
import { schemaHints } from "../../../ide/form/schema-hints";
import { actionHints } from "../../../ide/hints/iam-actions";
import { imageLookUps } from "../../../ide/hints/latest-image";
import { subjectOf } from "../../../ide/hints/subjects";
import type { Block } from "../../../terraform/types";
import { run } from "../../state/editing";
import { useStore } from "../../state/store";
import type { Option } from "../draft-input/OptionList";
import type { Query, Suggest } from "../draft-input/use-options";
import { useEditor, writtenIn } from "./context";
import { useCloudHints, useTrustPresets } from "../panel/use-lazy";
import { completionOptions } from "../suggestions/completions";
import { hintSuggest, useIamActions } from "../suggestions/iam-actions";
import { hintOptions } from "../suggestions/options";
import { referenceOptions } from "../suggestions/references";

function imageOptions(block: Block, field: Field, query: Query): Option[] {
  return imageLookUps(block, field.path)
    .filter(({ title }) => title.toLowerCase().includes(query?.text.toLowerCase() ?? ""))
    .map(({ title, operation }) => ({
      label: title,
      heading: "Look up the latest image",
      icon: ScanSearch,
      pick: () => run(operation),
    }));
}

export interface Suggestions {
  readonly suggest: Suggest;
  /** There are values to choose from, so the box is a combobox. */
  readonly choices: boolean;
}

/** All that a box can offer. Nothing is worked out until its list opens. */
export function useSuggestions(
  field: Field,
  control: ScalarControl,
  refer: (code: string) => void,
): Suggestions {
  const editor = useEditor();
  const subject = editor.block && control === "text" ? subjectOf(editor.block, field.path) : undefined;
  const cloudHints = useCloudHints(subject !== undefined);
  const known = schemaHints(field, control);
  const isAction =
    editor.block?.type === "aws_iam_policy_document" && /^(?:not_)?actions$/.test(argumentName(field.path));
  const actions = useIamActions(isAction && control === "text");
  const isTrust =
    field.name === "assume_role_policy" && !field.value && editor.block?.type === "aws_iam_role";
  const trust = useTrustPresets(isTrust);

  const suggest: Suggest = (query) => {
    if (actions && !/^(?:var|local)\./.test(query?.text ?? ""))
      return hintSuggest((typed) => actionHints(actions, typed))(query);
    const state = useStore.getState();
    const block = editor.block && state.module.byId.get(editor.block.id);
    // The few examples in a description must not displace the table.
    const isRuled = known.length > 0 && field.schema.rules?.some(({ kind }) => kind === "one-of");
    const listed = subject && !isRuled ? cloudHints?.hintsFor(subject, state.module) : undefined;
    const hints = listed?.length ? listed : known;
    const values = hintOptions(hints, query);
    const call = block || control !== "code" ? undefined : writtenIn(state, editor);
    if (call) return completionOptions({ ...state, module: call.module }, call.block, field, query);
    if (!block || !takesReference(block, field) || hints.some((hint) => hint.value === query?.text))
      return values;
    const images = subject ? imageOptions(block, field, query) : [];
    const { likely, others } = referenceOptions({
      block,
      field,
      query,
      refer,
      isLiteral: control !== "code",
    });
    const isExpression = control === "code" && field.schema.syntax === undefined;
    const names = isExpression ? completionOptions(state, block, field, query) : [];
    const taken = new Set([...likely, ...others].map(({ label }) => label));
    const heading = likely.length > 0 ? "Values" : undefined;
    const presets = (trust && !query ? trust.trustChoices(editor.target, field.path) : []).map(
      ({ title, operation }) => ({
        label: title,
        heading: "Let this service assume the role",
        icon: ShieldCheck,
        pick: () => run(operation),
      }),
    );
    return [
      ...likely,
      ...presets,
      ...values.map((value) => ({ ...value, heading })),
      ...images,
      ...others,
      ...names.filter(({ label }) => !taken.has(label)),
    ];
  };
  return { suggest, choices: known.length > 0 || subject !== undefined };
}
