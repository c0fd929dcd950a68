// Tells which fields hold a document. Every form asks this of every field, so it parses nothing.
import type { Expression } from "../../hcl/ast";
import { argumentName } from "../../hcl/path";
import type { Field } from "../form/types";

export type Language = "json" | "yaml" | "shell" | "powershell" | "xml" | "text";

/** A trust policy names who may assume a role, a resource's policy who may use it, and an identity's names nobody. */
export type PolicyKind = "trust" | "resource" | "identity";

export interface DocumentKind {
  readonly language: Language;
  /** Present for an IAM policy. */
  readonly policy?: PolicyKind | undefined;
}

const WRAPPERS = new Set(["base64encode", "base64gzip", "chomp", "trimspace"]);

export interface WrittenDocument {
  readonly form: "jsonencode" | "yamlencode" | "heredoc" | "string";
  /** The function's argument, or the template. */
  readonly content: Expression;
}

/** The document that an expression spells out, inside any of the functions that only pass it on. */
export function writtenDocument(value: Expression): WrittenDocument | undefined {
  if (value.kind === "template") return { form: value.heredoc ? "heredoc" : "string", content: value };
  if (value.kind === "parens") return writtenDocument(value.inner);
  const [content, other] = value.kind === "call" && !value.expand ? value.args : [];
  if (value.kind !== "call" || !content || other) return undefined;
  if (WRAPPERS.has(value.name)) return writtenDocument(content);
  const isWrittenOut = content.kind === "object" || content.kind === "tuple";
  return isWrittenOut && (value.name === "jsonencode" || value.name === "yamlencode")
    ? { form: value.name, content }
    : undefined;
}

const SCRIPT_NAME = /(?:^|[_-])(?:user_data|custom_data|user_data_base64|script|script_content)$/;
const YAML_NAME = /(?:^|_)(?:yaml|yaml_body|buildspec|build_spec|source_contents)$/;
const DOCUMENT_NAME =
  /(?:^|_)(?:policy|policies|json|definitions?|document|template|pattern|body|content|data|configuration|parameters|settings|schema|properties|rule|metadata)$/;
const POLICY_NAME = /(?:^|_)policy(?:_document|_json)?$|^access_policies$/;
const OTHER_POLICY =
  /lifecycle|redrive|delivery|filter|archive|replay|data_protection|opensearchserverless|cloudformation|account_policy|index_policy/;
const IDENTITY_POLICY = /^aws_(?:iam_|iot_policy|ssoadmin_|transfer_|organizations_policy)/;

function hasRule({ schema }: Field, kind: string): boolean {
  return schema.rules?.some((rule) => ("format" in rule ? rule.format : rule.kind) === kind) === true;
}

/** The argument takes its text in base64. */
export function takesBase64(field: Field, type: string): boolean {
  const isByName =
    /(?:^|_)(?:custom_data|user_data_base64)$/.test(field.name) && type !== "azurerm_virtual_machine";
  return (
    isByName || hasRule(field, "base64") || (type === "aws_launch_template" && field.name === "user_data")
  );
}

function expectedLanguage(field: Field, type: string): Language | undefined {
  const name = argumentName(field.path);
  const about = DOCUMENT_NAME.test(name) ? (field.schema.description ?? "") : "";
  if (hasRule(field, "one-of")) return undefined;
  if (hasRule(field, "json") || name === "container_definitions" || name === "assume_role_policy")
    return "json";
  if (SCRIPT_NAME.test(name)) return type.includes("windows") ? "powershell" : "shell";
  if (YAML_NAME.test(name) || (type === "helm_release" && name === "values")) return "yaml";
  if (type === "cloudinit_config" && name === "content") return "shell";
  if (name === "xml_content") return "xml";
  if (/\bJSON\b/i.test(about) || (type.startsWith("aws_") && /^policy(?:_document)?$/.test(name)))
    return "json";
  return /\bYAML\b/.test(about) ? "yaml" : undefined;
}

function languageOfText(start: string): Language | undefined {
  if (/^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:["{\]]|$))/.test(start)) return "json";
  if (start.startsWith("#!")) return /^.*sh\b/.test(start) ? "shell" : "text";
  if (/^\s*<powershell>/i.test(start)) return "powershell";
  if (/^\s*<[?\w]/.test(start) && start.includes("\n")) return "xml";
  return /^(?:#cloud-config|---\r?\n|(?:#.*\r?\n)*[a-z"][\w.\-/"]*:(?: .*)?\r?\n\s*(?:- |#|[\w."-]+:))/.test(
    start,
  )
    ? "yaml"
    : undefined;
}

function policyKind({ path, code, value }: Field, type: string): PolicyKind | undefined {
  const name = argumentName(path);
  const isExpected =
    type.startsWith("aws_") && POLICY_NAME.test(name) && !OTHER_POLICY.test(`${type} ${name}`);
  if (value && !isExpected && !/\bStatement\\?"?\s*[=:]/.test(code)) return undefined;
  if (!value && !isExpected) return undefined;
  if (name === "assume_role_policy") return "trust";
  if (type.startsWith("aws_")) return IDENTITY_POLICY.test(type) ? "identity" : "resource";
  return /\bPrincipal\b/.test(code) ? "resource" : "identity";
}

/** What a field's document is, if it holds one or is meant to. `type` is that of its block. */
export function documentKindOf(field: Field, type: string): DocumentKind | undefined {
  const { value, schema } = field;
  if (
    (schema.type !== "string" && schema.type !== "dynamic") ||
    (schema.syntax && schema.syntax !== "constant")
  )
    return undefined;
  const written = value && writtenDocument(value);
  if (value && !written) return undefined;
  const parts = written?.content.kind === "template" ? written.content.parts : [];
  const texts = parts.flatMap((part) => (part.kind === "text" ? part.value : []));
  // An editor would turn a carriage return that is spelled out into a line end.
  if (written?.form === "string" && texts.some((text) => text.includes("\r"))) return undefined;
  const isTall = written?.form === "heredoc" || texts.some((text) => text.includes("\n"));
  const start = parts[0]?.kind === "text" ? parts[0].value.slice(0, 400) : "";
  // One line that is no document is a path, an ARN, an interpolation or text in base64.
  const expected = isTall || parts.length === 0 ? expectedLanguage(field, type) : undefined;
  const encoded =
    written?.form === "jsonencode" ? "json" : written?.form === "yamlencode" ? "yaml" : undefined;
  const language =
    encoded ??
    languageOfText(start) ??
    expected ??
    (isTall && field.name !== "description" ? "text" : undefined);
  return language && { language, policy: language === "json" ? policyKind(field, type) : undefined };
}
