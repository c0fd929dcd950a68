import { stringValue } from "../../hcl/literal";
import type { ArgumentSchema } from "../../terraform/language/types";
import type { BodyCheck } from "../context/block-context";

/** For where there is no schema, or where a provider forgot to mark one. */
const SECRET_NAME =
  /(?:^|_)(?:password|passphrase|secret_key|secret_access_key|client_secret|api_key|(?:access|auth|api)_token)$/;

function holdsSecret(name: string, schema: ArgumentSchema | undefined): boolean {
  return schema?.sensitive === true || schema?.writeOnly === true || SECRET_NAME.test(name);
}

export const checkSecrets: BodyCheck = (node, { block }) =>
  node.arguments.flatMap((argument) => {
    const { attribute, path, schema } = argument;
    const name = block.kind === "local" ? block.name : argument.name;
    const isText = !schema || schema.type === "string" || schema.type === "dynamic";
    if (!isText || !stringValue(attribute.value) || !holdsSecret(name, schema)) return [];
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
