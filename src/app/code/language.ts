import { editor, type IPosition, languages, Range } from "monaco-editor/editor";
import type { Fix } from "../../checks/diagnostics/fixes";
import { complete } from "../../ide/editor/complete";
import { hoverAt } from "../../ide/editor/hover";
import { currentPreview } from "../state/preview";
import type { Suggestion } from "../../ide/editor/suggestion";
import { definitionAt, type Occurrence, occurrenceAt } from "../../ide/editor/symbols";
import { canRename, rename } from "../../edit/operations/rename";
import type { BlockId } from "../../terraform/types";
import { run } from "../state/editing";
import { reveal, select } from "../state/navigation";
import { type State, useStore } from "../state/store";
import { problemsIn } from "./markers";
import { modelOf, offsetAt, pathOf, rangeOf } from "./models";

const { CompletionItemKind: Kind } = languages;

const KINDS: Readonly<Record<Suggestion["kind"], languages.CompletionItemKind>> = {
  keyword: Kind.Keyword,
  type: Kind.Class,
  argument: Kind.Property,
  block: Kind.Module,
  value: Kind.EnumMember,
  reference: Kind.Variable,
  function: Kind.Function,
};

const APPLY_FIX = "groundplan.applyFix";

/** What the pure functions of `ide/editor` take for a cursor. */
function cursorAt(
  model: editor.ITextModel,
  position: IPosition,
): [state: State, file: string, offset: number] {
  const file = pathOf(model.uri) ?? "";
  return [useStore.getState(), file, offsetAt(file, position)];
}

function itemOf(suggestion: Suggestion, rank: number, range: Range): languages.CompletionItem {
  const { label, snippet, detail, description, deprecated, suggestsAgain } = suggestion;
  return {
    label: { label, description: detail },
    kind: KINDS[suggestion.kind],
    insertText: snippet ?? label,
    insertTextRules:
      snippet === undefined ? undefined : languages.CompletionItemInsertTextRule.InsertAsSnippet,
    documentation: description,
    tags: deprecated ? [languages.CompletionItemTag.Deprecated] : [],
    sortText: String(rank).padStart(5, "0"),
    // In a list that counts as asked for, Enter would be used up by a word that is typed in full.
    command: suggestsAgain
      ? { id: "editor.action.triggerSuggest", title: "", arguments: [{ auto: true }] }
      : undefined,
    range,
  };
}

const completion: languages.CompletionItemProvider = {
  triggerCharacters: [".", '"'],
  provideCompletionItems(model, position) {
    const [state, file, offset] = cursorAt(model, position);
    const { span, suggestions } = complete(state, file, offset);
    const range = rangeOf(file, span);
    return { suggestions: suggestions.map((suggestion, rank) => itemOf(suggestion, rank, range)) };
  },
};

/** Hovers are Markdown, and a description must not become a link or a picture. */
function asText(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** Only a description's code spans are shown as such. */
function withCode(text: string): string {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 0 ? asText(part) : `\` ${part} \``))
    .join("");
}

const hover: languages.HoverProvider = {
  provideHover(model, position) {
    const [state, file, offset] = cursorAt(model, position);
    const found = hoverAt(state, file, offset, currentPreview().instance);
    if (!found) return undefined;
    const { span, title, facts, paragraphs, docs } = found;
    const parts = [
      `**${asText(title)}** · ${asText(facts)}`,
      ...paragraphs.map(withCode),
      ...(docs ? [`[Documentation](${docs})`] : []),
    ];
    return { range: rangeOf(file, span), contents: [{ value: parts.join("\n\n") }] };
  },
};

const definition: languages.DefinitionProvider = {
  provideDefinition(model, position) {
    const found = definitionAt(...cursorAt(model, position));
    return found && { uri: modelOf(found.file).uri, range: rangeOf(found.file, found.span) };
  },
};

const opener: editor.ICodeEditorOpener = {
  openCodeEditor(_source, uri, place) {
    const file = pathOf(uri);
    if (file === undefined || !place) return false;
    const start = offsetAt(file, "lineNumber" in place ? place : Range.getStartPosition(place));
    reveal({ file, span: { start, end: start }, focus: "code" });
    return true;
  },
};

function renamableOccurrence(model: editor.ITextModel, position: IPosition): Occurrence | undefined {
  const [{ module }, file, offset] = cursorAt(model, position);
  const occurrence = occurrenceAt(module, file, offset);
  return occurrence && canRename(occurrence.block) ? occurrence : undefined;
}

/** Selected first, so that the inspector offers a `moved` block. */
function renameBlock(id: BlockId, name: string): void {
  select([id]);
  run(rename(id, name));
}

const renaming: languages.RenameProvider = {
  resolveRenameLocation(model, position) {
    const occurrence = renamableOccurrence(model, position);
    if (occurrence)
      return { range: rangeOf(pathOf(model.uri) ?? "", occurrence.name), text: occurrence.block.name };
    return {
      range: Range.fromPositions(position),
      text: "",
      rejectReason: "Put the cursor on a block's name, or on a reference to it.",
    };
  },
  // The operation makes the edits, in every file and as one step, so Monaco is left none to make.
  provideRenameEdits(model, position, name) {
    const occurrence = renamableOccurrence(model, position);
    if (occurrence) setTimeout(() => renameBlock(occurrence.block.id, name.trim()));
    return { edits: [] };
  },
};

const quickFixes: languages.CodeActionProvider = {
  provideCodeActions(model, range) {
    const actions = (problemsIn(pathOf(model.uri) ?? "") ?? [])
      .filter(({ file, span, fixes }) => fixes && Range.areIntersectingOrTouching(rangeOf(file, span), range))
      .flatMap(({ fixes = [] }) => fixes)
      .map((fix) => ({
        title: fix.title,
        kind: "quickfix",
        command: { id: APPLY_FIX, title: fix.title, arguments: [fix] },
      }));
    return { actions, dispose: () => undefined };
  },
};

export function registerLanguageFeatures(): void {
  languages.registerCompletionItemProvider("hcl", completion);
  languages.registerHoverProvider("hcl", hover);
  languages.registerDefinitionProvider("hcl", definition);
  languages.registerRenameProvider("hcl", renaming);
  languages.registerCodeActionProvider("hcl", quickFixes);
  editor.registerEditorOpener(opener);
  editor.registerCommand(APPLY_FIX, (_services, fix: Fix) => run(fix.operation));
}
