/** AWS policies and ACLs that grant to everyone, or grant everything. */
import { listed } from "../../terraform/wording";
import { blocksPublicPolicy, publicAclOf } from "../architecture/aws/policies";
import { matches } from "../architecture/aws/policy-text";
import { policiesIn, type Traced } from "../architecture/aws/statements";
import { entryOf, type Item, type Items, matters } from "../architecture/model/items";
import { read, textOf } from "../architecture/model/paths";
import type { Found } from "./types";

/** The arguments that hold a policy's text, and those that name one. */
const POLICY_TEXTS: Readonly<Record<string, string>> = {
  iam_policy: "policy",
  iam_role_policy: "policy",
  iam_user_policy: "policy",
  iam_group_policy: "policy",
  iam_role: "inline_policy.policy",
};
const POLICY_ARNS: Readonly<Record<string, string>> = {
  iam_role_policy_attachment: "policy_arn",
  iam_user_policy_attachment: "policy_arn",
  iam_group_policy_attachment: "policy_arn",
  iam_policy_attachment: "policy_arn",
  iam_role: "managed_policy_arns",
};

/** Services that hold data or give out rights, with the actions that only read. */
const GUARDED_SERVICES: Readonly<Record<string, readonly string[]>> = {
  dynamodb: ["BatchGetItem", "Describe*", "GetItem", "Query", "Scan"],
  iam: ["Get*", "List*"],
  kms: ["Decrypt", "DescribeKey"],
  s3: ["Get*", "List*"],
  secretsmanager: ["DescribeSecret", "GetSecretValue"],
};

const GITHUB = "token.actions.githubusercontent.com";

const isSure = ({ allow, uncertain, inverted, text }: Traced): boolean =>
  allow === true && !uncertain && !inverted && !text?.marks?.sensitive && !isChosen(text);

/** An assumed account in the text changes nothing that it grants, but an assumed workspace or variable may. */
function isChosen(text: Traced["text"]): boolean {
  return matters(text?.marks?.assumed.filter(({ name }) => !/\bdata\.aws_caller_identity\./.test(name)));
}

/** Whether a denial may take back a part of what a statement allows. */
function isLimited({ actions }: Traced, all: readonly Traced[]): boolean {
  const overlaps = (denied: string): boolean =>
    actions.some((each) => matches(denied, each) || matches(each, denied));
  return all.some((other) => other.allow !== true && !other.onlyInsecure && other.actions.some(overlaps));
}

/** Where a statement stands among those of its text that say the same. */
function placeAmong(
  statement: Traced,
  all: readonly Traced[],
  says: (each: Traced) => boolean,
): { index: number; count: number } {
  const alike = all.filter((each) => each.text === statement.text && says(each));
  return { index: alike.indexOf(statement), count: alike.length };
}

const isForAll = ({ principals, inverted }: Traced): boolean => !inverted && principals.includes("*");

function forEveryone(item: Item, all: readonly Traced[], found: Pick<Found, "code" | "detail">): Found[] {
  const statement = all.find(
    (each) => isSure(each) && isForAll(each) && !each.conditional && !isLimited(each, all),
  );
  if (!statement) return [];
  const remedy = {
    kind: "principal",
    title: "Allow only this account",
    ...placeAmong(statement, all, isForAll),
  } as const;
  return [{ ...found, subject: item, holder: statement.writtenIn ?? item, remedy }];
}

function publicAcl(bucket: Item): Found[] {
  const acl = publicAclOf(bucket);
  if (!acl || acl.uncertain) return [];
  const detail = `The ACL "${textOf(acl.value)}" opens ${bucket.address} to anyone.`;
  const remedy = {
    kind: "value",
    title: 'Set acl to "private"',
    argument: "acl",
    value: acl.value,
    to: '"private"',
  } as const;
  return [{ code: "exposure/public-bucket", detail, subject: bucket, holder: acl.item, remedy }];
}

function openToGitHub(role: Item, all: readonly Traced[], items: Items): Found[] {
  const { namedIn } = policiesIn(items);
  const isGitHub = (principal: string): boolean =>
    principal.endsWith(GITHUB) ||
    namedIn(principal).some((provider) =>
      read(provider, "url").some(({ value }) => textOf(value)?.endsWith(GITHUB)),
    );
  // Every workflow can ask for any audience, so that condition keeps none out.
  const statement = all.find(
    (each) =>
      isSure(each) &&
      each.federated.some(isGitHub) &&
      (!each.conditional ||
        (each.conditionKeys.length > 0 && each.conditionKeys.every((key) => key === `${GITHUB}:aud`))),
  );
  if (!statement) return [];
  const detail = `A workflow of any GitHub repository can assume ${role.address}. Add a condition on "${GITHUB}:sub".`;
  return [{ code: "exposure/open-trust", detail, subject: role, holder: role, remedy: undefined }];
}

/** A permissions boundary grants nothing: it only says what may be granted. */
function isBoundary({ referrers, block, values }: Item): boolean {
  return (
    [...referrers.values()].flat().some(({ argument }) => argument.includes("boundary")) ||
    /boundary/i.test(`${block.name} ${textOf(values.entries.get("name"))}`)
  );
}

function wildcards(policy: Item, all: readonly Traced[], items: Items): Found[] {
  const readingActions = (service: string): string[] =>
    GUARDED_SERVICES[service]?.map((verb) => `${service}:${verb}`) ?? [];
  return all.flatMap((statement) => {
    if (
      !isSure(statement) ||
      statement.conditional ||
      !statement.resources.includes("*") ||
      isLimited(statement, all)
    )
      return [];
    const { actions, writtenIn: holder = policy } = statement;
    const at = (action: string): { index: number; count: number } =>
      placeAmong(statement, all, (each) => !each.inverted && each.actions.includes(action));
    const everything = actions.find((action) => action === "*" || action === "*:*");
    if (everything) {
      const present = ["dynamodb", "s3"].filter((service) =>
        items.all.some((each) => each.service?.iam === service),
      );
      const to = present.length > 0 ? present.flatMap(readingActions) : ["sts:GetCallerIdentity"];
      const title =
        present.length > 0
          ? `Allow only reading from ${listed(present)}`
          : "Allow only sts:GetCallerIdentity, to add to";
      const detail = `${policy.address} allows every action on every resource, as an administrator has it.`;
      const remedy = { kind: "action", title, action: everything, to, ...at(everything) } as const;
      return [{ code: "exposure/all-actions", detail, subject: policy, holder, remedy }] satisfies Found[];
    }
    return actions.flatMap((action): Found[] => {
      const service = action.endsWith(":*") ? action.slice(0, -2) : "";
      if (!entryOf(GUARDED_SERVICES, service)) return [];
      const detail = `${policy.address} allows "${action}" on every resource. Name the actions or the resources that are needed.`;
      const remedy = {
        kind: "action",
        title: `Allow only reading from ${service}`,
        action,
        to: readingActions(service),
        ...at(action),
      } as const;
      return [{ code: "exposure/whole-service", detail, subject: policy, holder, remedy }];
    });
  });
}

function administrator(item: Item, argument: string, items: Items): Found[] {
  return read(item, argument).flatMap(({ value, uncertain }): Found[] => {
    const lookups = items
      .namedBy(value)
      .filter(({ type, block }) => type === "iam_policy" && block.kind === "data");
    const texts = [
      value,
      ...lookups.flatMap((lookup) => read(lookup, ["name", "arn"]).map((each) => each.value)),
    ];
    if (
      uncertain ||
      !texts.some((each) => /^(arn:[\w-]+:iam::aws:policy\/)?AdministratorAccess$/.test(textOf(each) ?? ""))
    )
      return [];
    const to = `"${textOf(value)?.replace("Administrator", "ReadOnly") ?? "arn:aws:iam::aws:policy/ReadOnlyAccess"}"`;
    const detail = `${item.address} grants AdministratorAccess, which allows everything in the account.`;
    const remedy = { kind: "value", title: "Use ReadOnlyAccess", argument, value, to } as const;
    return [{ code: "exposure/administrator", detail, subject: item, holder: item, remedy }];
  });
}

const HAS_POLICY = /^(iam_|kms_key|s3_bucket$|sqs_queue$|sns_topic$|secretsmanager_secret$|ecr_repository$)/;

export function inPolicies(item: Item, items: Items): Found[] {
  if (!HAS_POLICY.test(item.type)) return [];
  const { statementsAt, resourceStatements } = policiesIn(items);
  const at = (argument: string | undefined): Traced[] => read(item, argument).flatMap(statementsAt);
  const { type, address } = item;
  const arns = entryOf(POLICY_ARNS, type);
  const texts = entryOf(POLICY_TEXTS, type);
  const trust = type === "iam_role" ? at("assume_role_policy") : [];
  const own = type === "kms_key" || type === "kms_key_policy" ? at("policy") : resourceStatements(item);
  const code = type === "s3_bucket" ? "exposure/public-bucket" : "exposure/public-access";
  const detail = `The policy of ${address} grants access to anyone, with no condition.`;
  return [
    ...(own.length > 0 && !blocksPublicPolicy(item) ? forEveryone(item, own, { code, detail }) : []),
    ...publicAcl(item),
    ...forEveryone(item, trust, {
      code: "exposure/open-trust",
      detail: `The trust policy of ${address} lets every AWS account assume it.`,
    }),
    ...openToGitHub(item, trust, items),
    ...(texts && !isBoundary(item) ? wildcards(item, at(texts), items) : []),
    ...(arns ? administrator(item, arns, items) : []),
  ];
}
