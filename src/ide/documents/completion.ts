// What the document editor offers, and what it warns of beyond syntax.
import { getLocation } from "jsonc-parser";
import { actionsInJson, unknownAction } from "../../checks/body/iam-actions";
import type { EditContext } from "../../edit/operations/types";
import type { Span } from "../../hcl/ast";
import { attributeOf, followPath } from "../../hcl/path";
import type { IamActions } from "../../schema/types";
import { offsetOf } from "../../terraform/locate";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import type { Block } from "../../terraform/types";
import { referenceSuggestions } from "../editor/complete-reference";
import { cursorInfoAt } from "../editor/cursor-info";
import type { Field } from "../form/types";
import { actionHints } from "../hints/iam-actions";
import type { Hint } from "../hints/types";
import type { OpenDocument } from "./document";
import { maskedJson } from "./json";
import type { DocumentKind } from "./kind";
import { STATEMENT_KEYS } from "./policy";
import { PLACEHOLDER } from "./starters";
import type { TextProblem } from "./template";

/** Nothing would notice a preset's placeholder until Terraform applies it, so one that is left is an error. */
export function contentProblems(
  { policy, language, code }: OpenDocument,
  text: string,
  actions: IamActions | undefined,
): TextProblem[] {
  const placeholders = [...text.matchAll(PLACEHOLDER)]
    .filter(([name]) => language === "json" && !code.includes(name))
    .map(
      ({ 0: name, index: start }): TextProblem => ({
        severity: "error",
        message: `Replace ${name}.`,
        start,
        end: start + name.length,
      }),
    );
  const unknown = (policy && actions ? actionsInJson(text) : []).flatMap(
    ({ name, ...span }): TextProblem[] => {
      const fault = actions && unknownAction(actions, name);
      return fault ? [{ severity: "warning", ...span, ...fault }] : [];
    },
  );
  return [...placeholders, ...unknown];
}

/** The ARNs of the module's resources, as template text. `own` is left out, since a block can't refer to itself. */
export function arnHints(
  { project, module, schemas }: EditContext,
  own: Block | undefined,
  types = /^aws_/,
): Hint[] {
  return module.blocks.flatMap((block) => {
    const isSingle = !attributeOf(block.body, "count") && !attributeOf(block.body, "for_each");
    if (block.id === own?.id || block.kind === "provider" || !types.test(block.type) || !isSingle) return [];
    if (!typeSchemaOf(project, module, block, schemas)?.block.attributes.has("arn")) return [];
    const value = `\${${block.address}.arn}`;
    if (block.type === "aws_s3_bucket")
      return [
        { value, detail: "The bucket" },
        { value: `${value}/*`, detail: "Its objects" },
      ];
    return block.type === "aws_cloudwatch_log_group" ? [{ value: `${value}:*` }] : [{ value }];
  });
}

const CONTAINER_KEYS: Readonly<Record<string, string>> = {
  "": `name image cpu memory memoryReservation essential portMappings command entryPoint environment environmentFiles secrets
    logConfiguration healthCheck mountPoints volumesFrom dependsOn workingDirectory user readonlyRootFilesystem linuxParameters
    repositoryCredentials ulimits dockerLabels startTimeout stopTimeout firelensConfiguration restartPolicy privileged`,
  portMappings: "containerPort hostPort protocol name appProtocol",
  environment: "name value",
  environmentFiles: "type value",
  secrets: "name valueFrom",
  logConfiguration: "logDriver options secretOptions",
  "logConfiguration.options": "awslogs-group awslogs-region awslogs-stream-prefix mode",
  healthCheck: "command interval timeout retries startPeriod",
  mountPoints: "sourceVolume containerPath readOnly",
  volumesFrom: "sourceContainer readOnly",
  dependsOn: "containerName condition",
  ulimits: "name softLimit hardLimit",
  repositoryCredentials: "credentialsParameter",
};

/** The usual keys of an ECS container definition, inside the keys `parents`. */
function containerKeys(parents: readonly string[]): string[] {
  const path = parents.join(".");
  return Object.hasOwn(CONTAINER_KEYS, path) ? (CONTAINER_KEYS[path]?.split(/\s+/) ?? []) : [];
}

export interface DocumentPlace {
  readonly context: EditContext;
  readonly block: Block | undefined;
  readonly field: Field;
  readonly kind: DocumentKind;
  readonly actions: IamActions | undefined;
}

function referenceHints({ context, block, field }: DocumentPlace, code: string, word: string): Hint[] {
  const current = block && context.module.byId.get(block.id);
  if (!current) return [];
  const { place } = followPath(current.body, field.section.path);
  const inside = offsetOf(context.module, current) + ("body" in place ? place.body.start : place.value.start);
  const at = { text: code, word: { start: code.length - word.length, end: code.length, text: word } };
  return referenceSuggestions({ ...cursorInfoAt(context, current.file, inside), ...at }).map(
    ({ label, detail }) => ({ value: label, detail }),
  );
}

function jsonHints(place: DocumentPlace, keys: readonly string[], isKey: boolean, typed: string): Hint[] {
  const { context, block, field, kind, actions } = place;
  const plain = (values: readonly string[]): Hint[] => values.map((value) => ({ value }));
  if (field.name === "container_definitions") return isKey ? plain(containerKeys(keys)) : [];
  if (!kind.policy || keys[0] !== "Statement") return [];
  if (isKey) return keys.length === 1 ? plain(STATEMENT_KEYS) : [];
  const element = keys[1]?.replace(/^Not/, "");
  if (element === "Action") return actions ? actionHints(actions, typed) : [];
  return element === "Resource"
    ? arnHints(context, block)
    : element === "Effect"
      ? plain(["Allow", "Deny"])
      : [];
}

/** Inside `${…}` it offers references, and inside a string of a policy or a container definition what may stand there. */
export function completeDocument(
  place: DocumentPlace,
  text: string,
  offset: number,
): { span: Span; hints: Hint[] } {
  const line = text.slice(Math.max(0, offset - 500), offset);
  const code = /(?<!\$)\$\{([^}\n]*)$/.exec(line)?.[1];
  if (code !== undefined) {
    const word = /[\p{L}\d_-]*$/u.exec(code)?.[0] ?? "";
    return { span: { start: offset - word.length, end: offset }, hints: referenceHints(place, code, word) };
  }
  const none = { span: { start: offset, end: offset }, hints: [] };
  if (place.kind.language !== "json") return none;
  const masked = maskedJson(text);
  const { path, isAtPropertyKey, previousNode: node } = getLocation(masked, offset);
  const start = (node?.offset ?? offset) + 1;
  const end = start + masked.slice(start, start + 500).search(/["\n]|$/);
  if (masked[start - 1] !== '"' || offset < start || offset > end) return none;
  const keys = (isAtPropertyKey ? path.slice(0, -1) : path).filter((step) => typeof step === "string");
  return { span: { start, end }, hints: jsonHints(place, keys, isAtPropertyKey, text.slice(start, offset)) };
}
