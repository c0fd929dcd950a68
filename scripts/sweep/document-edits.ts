// Random edits of the documents inside strings, and what must hold after each.
import { after } from "../../src/edit/operations/apply";
import type { EditContext } from "../../src/edit/operations/types";
import { pathText } from "../../src/hcl/path";
import { type Data, dataOf, type Entry, listOf, objectOf, stringOf } from "../../src/ide/documents/data";
import { type OpenDocument, openDocument, problemsOf, writeDocument } from "../../src/ide/documents/document";
import { parseJson, patchJson } from "../../src/ide/documents/json";
import { documentKindOf } from "../../src/ide/documents/kind";
import { isSameData } from "../../src/ide/documents/patch";
import { hasDirectives } from "../../src/ide/documents/template";
import { parseYaml, printYaml } from "../../src/ide/documents/yaml";
import { blockForm } from "../../src/ide/form/block-form";
import { partsOf } from "../../src/ide/form/collections";
import { blockSection, readSection } from "../../src/ide/form/sections";
import type { Field, Section } from "../../src/ide/form/types";
import { typeSchemaOf } from "../../src/terraform/providers/lookup";
import type { Block } from "../../src/terraform/types";

function fieldsIn(section: Section): Field[] {
  const { fields, groups } = readSection(section);
  const withParts = (field: Field): Field[] => [
    field,
    ...(field.value?.kind === "tuple" || field.value?.kind === "object"
      ? partsOf(field).flatMap(withParts)
      : []),
  ];
  return [
    ...fields.flatMap(withParts),
    ...groups.flatMap((group) =>
      group.codeOnly ? [] : group.blocks.flatMap((_, i) => fieldsIn(blockSection(group, i))),
    ),
  ];
}

/** Every document that a block's form offers an editor for, set or not. */
export function documentsIn({ project, module, schemas }: EditContext, block: Block): OpenDocument[] {
  const form = blockForm(project, module, block, typeSchemaOf(project, module, block, schemas));
  return fieldsIn(form).flatMap((field) => {
    const kind = documentKindOf(field, block.type);
    return kind ? [openDocument(field, block.type, kind)] : [];
  });
}

/** A whole number below `limit`. */
type Pick = (limit: number) => number;

export const CHANGES = ["set", "add", "move", "rename", "remove"] as const;

type Change = (typeof CHANGES)[number];

const VALUES: readonly Data[] = [
  stringOf('say "hi"\\\n\t# é'),
  stringOf("${var.added}"),
  stringOf('arn:${lookup(var.m, "k")}/$${aws:username}'),
  dataOf({ "a:b": [1, true], for: { c: [] } }),
];

function changed(data: Data, change: Change, pick: Pick): Data {
  const value = VALUES[pick(change === "set" ? 3 : 4)] ?? data;
  if ("text" in data) return change === "set" ? value : data;
  const members: readonly Entry[] =
    data.kind === "list" ? data.items.map((item) => ["", item]) : data.entries;
  const build = (entries: readonly Entry[]): Data =>
    data.kind === "list" ? listOf(entries.map(([, item]) => item)) : objectOf(entries);
  const at = pick(members.length || 1);
  const member = members[at];
  const key = `new${pick(1e6)}`;
  if (member && (change === "set" || (!("text" in member[1]) && pick(3) > 0)))
    return build(members.with(at, [member[0], changed(member[1], change, pick)]));
  if (change === "add") return build(members.toSpliced(pick(members.length + 1), 0, [key, value]));
  if (!member) return data;
  const others = members.toSpliced(at, 1);
  if (change === "move") return build(others.toSpliced(pick(members.length), 0, member));
  return build(change === "rename" ? members.with(at, [key, member[1]]) : others);
}

function dataIn({ form, language }: OpenDocument, text: string): Data | undefined {
  if (form === "yamlencode") return parseYaml(text).result;
  return language === "json" && !hasDirectives(text) ? parseJson(text).result?.data : undefined;
}

function editedText(document: OpenDocument, change: Change, pick: Pick): string {
  const { text, form } = document;
  const data = dataIn(document, text);
  if (!data) return `${text}\nadded "line" \\ \${var.added} $\${HOME}`;
  const root = form === "yamlencode" ? undefined : parseJson(text).result;
  return root ? patchJson(text, root, changed(data, change, pick)) : printYaml(changed(data, change, pick));
}

/** Makes one edit. Gives the result, and what is wrong with it if anything is. */
export function tryEdit(
  context: EditContext,
  block: Block,
  document: OpenDocument,
  change: Change,
  pick: Pick,
): { context: EditContext; fault?: string | undefined } {
  const fault = (text: string) => ({ context, fault: text });
  const error = problemsOf(document, document.text).find(({ severity }) => severity === "error");
  if (error) return fault(`It opens with an error: ${error.message}`);
  const text = editedText(document, change, pick);
  const outcome = writeDocument(block.id, document, text)(context);
  if (outcome.kind === "refusal") return fault(`Refused: ${outcome.reason}`);
  const next = after(context, outcome);
  const edited = next.module.byId.get(block.id) ?? block;
  const reopened = documentsIn(next, edited).find(({ path }) => pathText(path) === pathText(document.path));
  if (reopened?.form !== document.form) return fault("Its form changed.");
  const [wanted, found] = [dataIn(document, text), dataIn(reopened, reopened.text)];
  const isEncoded = document.form.endsWith("encode");
  if (isEncoded ? !wanted || !found || !isSameData(wanted, found) : reopened.text !== text)
    return fault("It reads back as something else.");
  if (!isEncoded && document.language === "json" && dataIn(document, document.text) && !found)
    return fault("It is no longer JSON.");
  if (
    change !== "remove" &&
    edited.segment.comments.length !== block.segment.comments.length &&
    change !== "set"
  )
    return fault("A comment was lost.");
  const lines = (each: Block): string[] =>
    each.segment.text.split("\n").map((line) => line.replace(/[ \t,]/g, ""));
  const kept = new Set(lines(edited));
  const lost = lines(block).filter((line) => !kept.has(line)).length;
  return change === "add" && lost > 2 ? fault(`Adding rewrote ${lost} lines.`) : { context: next };
}
