import type { Node } from "jsonc-parser";
import type { Expression, Span, SyntaxProblem } from "../../hcl/ast";
import { parseBody, parseExpression } from "../../hcl/parse";
import { quote } from "../../hcl/print";
import { isJsonFile } from "../module-files";
import { baseName } from "../paths";
import { readJson } from "../read-json";
import type { Module, Project } from "../types";

export interface Assignment {
  readonly name: string;
  readonly value: Expression;
  /** Counts from the start of the file. In JSON, the spans inside `value` don't. */
  readonly span: Span;
}

export interface VariableFile {
  readonly path: string;
  readonly text: string;
  readonly assignments: readonly Assignment[];
  readonly errors: readonly SyntaxProblem[];
}

const MAX_KEPT = 100;
const lastRead = new Map<string, VariableFile>();

/** The same text gives the same object, so that what is worked out from it can be kept. */
export function variableFileOf(project: Project, path: string): VariableFile {
  const text = project.files.get(path) ?? "";
  const known = lastRead.get(path);
  if (known?.text === text) return known;
  const file = { path, text, ...(isJsonFile(path) ? readJsonFile(text) : readNativeFile(text)) };
  if (lastRead.size >= MAX_KEPT) lastRead.clear();
  lastRead.set(path, file);
  return file;
}

type Contents = Pick<VariableFile, "assignments" | "errors">;

function readNativeFile(text: string): Contents {
  const { body, errors } = parseBody(text);
  const assignments = body.items.flatMap((item) =>
    item.kind === "attribute" ? [{ name: item.name, value: item.value, span: item }] : [],
  );
  const blocks = body.items.filter((item) => item.kind === "block");
  const misplaced = blocks.map(({ type, start }) => ({
    summary: "Unexpected block",
    detail: `A variable file holds only values. Write ${type} = { … }.`,
    start,
    end: start + type.length,
  }));
  return { assignments, errors: [...errors, ...misplaced] };
}

/** Strings in a JSON variable file are plain text, never templates. */
function nativeSource(node: Node, text: string): string {
  const parts = (node.children ?? []).map((child) => nativeSource(child, text));
  if (node.type === "property") return parts.join(" = ");
  if (node.type === "object") return `{ ${parts.join(", ")} }`;
  if (node.type === "array") return `[${parts.join(", ")}]`;
  return node.type === "string"
    ? quote(String(node.value))
    : text.slice(node.offset, node.offset + node.length);
}

function readJsonFile(text: string): Contents {
  const { root, errors } = readJson(text);
  if (root?.type === "array") {
    const problem = { summary: "Invalid JSON", detail: "A variable file must hold an object, not a list." };
    return { assignments: [], errors: [{ ...problem, start: root.offset, end: root.offset + 1 }] };
  }
  const members = root?.children ?? [];
  const assignments = members.flatMap(({ children: [key, node] = [], offset, length }) => {
    const value = node && parseExpression(nativeSource(node, text)).expression;
    const name = String(key?.value);
    return value && name !== "//" ? [{ name, value, span: { start: offset, end: offset + length } }] : [];
  });
  return { assignments, errors };
}

const AUTOMATIC_NAMES = [/^terraform\.tfvars(\.json)?$/, /\.auto\.tfvars(\.json)?$/];

/** Terraform reads it without being told to. */
export function isAutomaticFile(path: string): boolean {
  return AUTOMATIC_NAMES.some((pattern) => pattern.test(baseName(path)));
}

/** Weakest first. */
export function automaticFilesOf(module: Module): string[] {
  return AUTOMATIC_NAMES.flatMap((pattern) =>
    module.variableFiles.filter((path) => pattern.test(baseName(path))),
  );
}

/** The value that each name ends up with, from files given weakest first. */
export function assignedValues(project: Project, paths: readonly string[]): ReadonlyMap<string, Expression> {
  const assignments = paths.flatMap((path) => variableFileOf(project, path).assignments);
  return new Map(assignments.map(({ name, value }) => [name, value]));
}
