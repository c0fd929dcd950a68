import "../code/monaco";
import "monaco-editor/languages/definitions/powershell/register";
import "monaco-editor/languages/definitions/shell/register";
import "monaco-editor/languages/definitions/xml/register";
import "monaco-editor/languages/definitions/yaml/register";
import { type editor, type IDisposable, type IRange, languages } from "monaco-editor/editor";
import type { Span } from "../../hcl/ast";
import { completeDocument } from "../../ide/documents/completion";
import type { Language } from "../../ide/documents/kind";
import type { IamActions } from "../../schema/types";
import { useStore } from "../state/store";
import type { DocumentRequest } from "../inspector/panel/open-document";

// Monaco's own JSON support is a language server of 400 kB, which would take `${…}` for an error.
const JSON_ID = "json-template";

languages.register({ id: JSON_ID });
languages.setLanguageConfiguration(JSON_ID, {
  brackets: [
    ["{", "}"],
    ["[", "]"],
  ],
  autoClosingPairs: [
    { open: "{", close: "}" },
    { open: "[", close: "]" },
    { open: '"', close: '"', notIn: ["string"] },
  ],
});
languages.setMonarchTokensProvider(JSON_ID, {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, "type"],
      [/"(?:[^"\\]|\\.)*"?/, "string"],
      [/-?\d[\d.eE+-]*/, "number"],
      [/\b(?:true|false|null)\b/, "keyword"],
      [/[{}[\],:]/, "delimiter"],
    ],
  },
});

export function languageOf(language: Language): string {
  return language === "json" ? JSON_ID : language === "text" ? "plaintext" : language;
}

export function rangeOf(model: editor.ITextModel, { start, end }: Span): IRange {
  const [from, to] = [model.getPositionAt(start), model.getPositionAt(end)];
  return {
    startLineNumber: from.lineNumber,
    startColumn: from.column,
    endLineNumber: to.lineNumber,
    endColumn: to.column,
  };
}

export function provideCompletion(
  { block, field, kind }: DocumentRequest,
  actions: IamActions | undefined,
): IDisposable {
  return languages.registerCompletionItemProvider(languageOf(kind.language), {
    triggerCharacters: ['"', ":", ".", "{"],
    provideCompletionItems(model, position) {
      const place = { context: useStore.getState(), block, field, kind, actions };
      const { span, hints } = completeDocument(place, model.getValue(), model.getOffsetAt(position));
      const range = rangeOf(model, span);
      return {
        // The list is another one after a service's colon.
        incomplete: kind.policy !== undefined,
        suggestions: hints.map(({ value, detail }) => ({
          label: { label: value, description: detail },
          kind: languages.CompletionItemKind.Value,
          insertText: value,
          range,
          command: value.endsWith(":") ? { id: "editor.action.triggerSuggest", title: "" } : undefined,
        })),
      };
    },
  });
}
