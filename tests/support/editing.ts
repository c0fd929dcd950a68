import { expect } from "vitest";
import { packsOnDisk } from "../../src/cli/schemas";
import { after } from "../../src/edit/operations/apply";
import type { EditContext, Operation } from "../../src/edit/operations/types";
import { documentOf } from "../../src/io/document";
import { NO_SCHEMAS } from "../../src/schema/store";
import { openProject } from "../../src/terraform/project";
import { loadSchemas } from "../../src/terraform/providers/lookup";

type Files = string | Record<string, string>;

/** A text that starts with a line end is dedented, so that it can be written in place in a test. */
export function hcl(text: string) {
  if (!text.startsWith("\n")) return text;
  const margin = /^\n( *)/.exec(text)![1];
  return `${text.slice(1).replaceAll(new RegExp(`^${margin}`, "gm"), "")}\n`;
}

function filesOf(files: Files) {
  const entries = Object.entries(typeof files === "string" ? { "main.tf": files } : files);
  return Object.fromEntries(entries.map(([path, text]) => [path, hcl(text)]));
}

export function contextOf(files: Files, dir = ""): EditContext {
  const document = documentOf(filesOf(files));
  const project = openProject(document.files);
  return { document, project, module: project.module(dir), schemas: NO_SCHEMAS };
}

export const packs = packsOnDisk();

export async function withSchemas(files: Files, dir = ""): Promise<EditContext> {
  const context = contextOf(files, dir);
  return { ...context, schemas: await loadSchemas(packs, context.project, dir) };
}

export function perform(context: EditContext, operation: Operation): EditContext {
  const outcome = operation(context);
  if (outcome.kind === "refusal") throw new Error(`Refused: ${outcome.reason}`);
  return after(context, outcome);
}

const asContext = (before: Files | EditContext) =>
  typeof before === "object" && "document" in before ? (before as EditContext) : contextOf(before);

export function expectEdit(before: Files | EditContext, operation: Operation, expected: Files) {
  expect(Object.fromEntries(perform(asContext(before), operation).document.files)).toEqual(filesOf(expected));
}

export function expectRefusal(before: Files | EditContext, operation: Operation, reason: RegExp) {
  expect(operation(asContext(before))).toEqual({ kind: "refusal", reason: expect.stringMatching(reason) });
}
