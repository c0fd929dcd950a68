import { stringValue } from "../../hcl/literal";
import type { ArgumentSchema } from "../../terraform/language/types";
import type { BodyCheck } from "../context/block-context";

/** For where there is no schema, or where a provider forgot to mark one. */
const SECRET_NAME =
  /(?:^|_)(?:password|passphrase|secret_key|secret_access_key|client_secret|api_key|(?:access|auth|api)_token)$/;

/** Words that ask the reader to put the real value in, or say that there is none. */
const PLACEHOLDER_WORDS =
  / (?:(?:change|replace|fill|set|update) ?(?:me|this|it|in|after|later|manually)|placeholder|dummy|todo|tbd|fixme|redacted|unused|not (?:set|used|a real)|manually|(?:your|insert|enter|put) .*(?:here|password|secret|key|token)) /;
/** Such as `<password>`, `{{password}}`, `xxxx` and `****`. */
const PLACEHOLDER_FORMS = /^(?:<.*>|\{\{.*\}\}|([x*.?_0-])\1*|none|n\/a|\{\})$/;
const MAX_PLACEHOLDER_LENGTH = 100;

function isPlaceholder(value: string): boolean {
  if (value.length > MAX_PLACEHOLDER_LENGTH) return false;
  const text = value.trim().toLowerCase();
  // With digits it is made to pass a password policy, and so is likely to be used: `ChangeMe123!`.
  const words = /\d/.test(text) ? "" : ` ${text.replace(/[^a-z]+/g, " ")} `;
  return PLACEHOLDER_FORMS.test(text) || PLACEHOLDER_WORDS.test(words);
}

function holdsSecret(name: string, schema: ArgumentSchema | undefined): boolean {
  return schema?.sensitive === true || schema?.writeOnly === true || SECRET_NAME.test(name);
}

export const checkSecrets: BodyCheck = (node, { block }) =>
  node.arguments.flatMap((argument) => {
    const { attribute, path, schema } = argument;
    const name = block.kind === "local" ? block.name : argument.name;
    const isText = !schema || schema.type === "string" || schema.type === "dynamic";
    const text = stringValue(attribute.value);
    if (!isText || !text || !holdsSecret(name, schema) || isPlaceholder(text)) return [];
    // A backend's settings can't come from variables.
    const extractable = block.kind !== "terraform";
    return {
      stage: "warning",
      code: "secret/literal",
      summary: "Secret written in the configuration",
      detail: `"${name}" is a secret, and anyone who can read this file can see it.`,
      span: attribute.value,
      path,
      fixes: extractable ? [{ kind: "extract-secret", title: "Extract to a sensitive variable", path }] : [],
    };
  });
