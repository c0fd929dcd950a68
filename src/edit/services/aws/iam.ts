/** Roles, policies, keys and log groups, as many recipes need them. */
import type { Snippet } from "../draft/draft";
import { current, ending, hcl, inString, namePrefix, type Piece, textOfPiece } from "../draft/snippets";

const accountId = hcl`${current("aws_caller_identity")}.account_id`;

function actions(...names: readonly string[]): string {
  const quoted = names.map((action) => `"${action}"`);
  return quoted.join().length > 70 ? `[\n${quoted.join(",\n")},\n]` : `[${quoted.join(", ")}]`;
}

export function allow(names: readonly string[], resource: Piece): Snippet {
  return hcl`{
    Effect   = "Allow"
    Action   = ${actions(...names)}
    Resource = ${resource}
  }`;
}

export function policy(...statements: readonly Piece[]): Snippet {
  return (draft) => {
    const texts = statements.map((each) => textOfPiece(draft, each)).filter((text) => text !== "");
    const all = texts.length === 1 ? `[${texts[0]}]` : `[\n${texts.join(",\n")},\n]`;
    return `jsonencode({\nVersion = "2012-10-17"\nStatement = ${all}\n})`;
  };
}

/** A role that a service of AWS may assume, with some of AWS's own policies. `purpose` tells two roles apart. */
export function role(
  principal: string,
  managed: Readonly<Record<string, string>> = {},
  purpose?: string,
): Snippet {
  const attachments = Object.entries(managed).map(
    ([label, path]) => hcl`
      resource "aws_iam_role_policy_attachment" "this${ending(label)}" {
        role       = aws_iam_role.this${ending(purpose)}.name
        policy_arn = "arn:aws:iam::aws:policy/${path}"
      }`,
  );
  return hcl`
    resource "aws_iam_role" "this${ending(purpose)}" {
      name_prefix = ${namePrefix}

      assume_role_policy = ${policy(`{
        Effect    = "Allow"
        Action    = "sts:AssumeRole"
        Principal = { Service = "${principal}.amazonaws.com" }
      }`)}
    }

    ${(draft) => attachments.map((each) => each(draft)).join("\n\n")}`;
}

export function rolePolicy(...statements: readonly Piece[]): Snippet {
  return hcl`
    resource "aws_iam_role_policy" "this" {
      role = aws_iam_role.this.name

      policy = ${policy(...statements)}
    }`;
}

export const instanceProfile = hcl`
  ${role("ec2")}

  resource "aws_iam_instance_profile" "this" {
    name_prefix = ${namePrefix}
    role        = aws_iam_role.this.name
  }`;

/** What a key's policy is if it has none. Without it, IAM policies would count for nothing. */
export const accountStatement = hcl`{
  Effect    = "Allow"
  Action    = "kms:*"
  Principal = { AWS = "arn:aws:iam::${inString(accountId)}:root" }
  Resource  = "*"
}`;

/** A key that the account's IAM policies govern. Services that deliver events or serve files must be named in it. */
export function key(...services: readonly string[]): Snippet {
  const principals = services.map((each) => `${each}.amazonaws.com`);
  return hcl`
    resource "aws_kms_key" "this" {
      description         = "Encrypts this"
      enable_key_rotation = true

      ${
        services.length > 0 &&
        hcl`policy = ${policy(
          accountStatement,
          hcl`{
          Effect    = "Allow"
          Action    = ["kms:Decrypt", "kms:GenerateDataKey*"]
          Principal = { Service = ${actions(...principals)} }
          Resource  = "*"
        }`,
        )}`
      }
    }`;
}

export function logGroup(name: Piece): Snippet {
  return hcl`
    resource "aws_cloudwatch_log_group" "this" {
      name              = "${name}"
      retention_in_days = 30
    }`;
}
