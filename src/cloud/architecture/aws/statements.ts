/** Finds the statements of the policies that a role, a user or a resource has, wherever their text is written. */
import { memoize } from "../../../terraform/cache";
import { isMapping, partsOf, type Value } from "../../../terraform/values/value";
import { entryOf, type Item, type Items } from "../model/items";
import { allOf, type Evidence, evidenceOf, read, type Reading, valuesIn } from "../model/paths";
import { callSourceOf } from "../model/services";
import { Holes, MANAGED_POLICIES, type Statement, statementOf, statementsOf } from "./policy-text";
import { PATHS } from "./table";

export interface Traced extends Statement, Evidence {
  /** The resource whose own policy it is in. It holds for no other. */
  readonly attachedTo?: Item;
  /** The resource or policy document whose argument holds it. Undefined for a policy of AWS's own. */
  readonly writtenIn?: Item | undefined;
  /** The whole policy. */
  readonly text?: Value | undefined;
}

const RESOURCE_POLICIES: Readonly<Record<string, readonly string[]>> = {
  s3_bucket: [PATHS.s3_bucket.policy, PATHS.s3_bucket.inlinePolicy],
  sqs_queue: Object.values(PATHS.sqs_queue),
  sns_topic: Object.values(PATHS.sns_topic),
  secretsmanager_secret: Object.values(PATHS.secretsmanager_secret),
  ecr_repository: Object.values(PATHS.ecr_repository),
};

const { boundary: _, ...ROLE_POLICIES } = PATHS.iam_role;
const IDENTITY_POLICIES: Readonly<Record<string, readonly string[]>> = {
  iam_role: Object.values(ROLE_POLICIES),
  iam_user: Object.values(PATHS.iam_user),
};

/** The inputs by which modules take policies, as texts or ARNs, for the role that they make. */
const CALL_POLICIES =
  `policy_json policy_jsons policies policy_arns role_policy_arns custom_role_policy_arns iam_role_policies
  iam_role_additional_policies instance_profile_policies tasks_iam_role_policies`.split(/\s+/);

const makesPolicy = (item: Item): boolean =>
  item.block.kind === "module" && /iam-policy\b/.test(callSourceOf(item));

export interface Policies {
  readonly holes: Holes;
  /** What the holes in a text are attributes of. */
  readonly namedIn: (text: string) => Item[];
  /** `reading` is a policy's text or its ARN. */
  readonly statementsAt: (reading: Reading) => Traced[];
  readonly identityStatements: (item: Item) => Traced[];
  readonly resourceStatements: (item: Item) => Traced[];
}

/** A `statement` block of a policy document whose text as a whole is not known. */
function statementOfBlock(block: Value, holes: Holes): Statement {
  const texts = (body: Value, name: string): string[] =>
    valuesIn(body, name).map((value) => holes.textOf(value));
  const ifAny = (name: string): string[] | undefined =>
    texts(block, name).length > 0 ? texts(block, name) : undefined;
  const principals = (...types: string[]): string[] =>
    valuesIn(block, "principals")
      .filter((body) => types.includes(texts(body, "type").join()))
      .flatMap((body) => texts(body, "identifiers"));
  return statementOf({
    Effect: texts(block, "effect")[0] ?? "Allow",
    Action: texts(block, "actions"),
    Resource: texts(block, "resources"),
    Principal: { AWS: principals("AWS", "*"), Federated: principals("Federated") },
    Condition: { Any: Object.fromEntries(texts(block, "condition.variable").map((key) => [key, ""])) },
    NotAction: ifAny("not_actions"),
    NotResource: ifAny("not_resources"),
    NotPrincipal: ifAny("not_principals"),
  });
}

export const policiesIn = memoize((items: Items): Policies => {
  const holes = new Holes();
  const parsed = memoize((value: Value) => statementsOf(holes.textOf(value)));

  const inText = ({ item, value: text, causes }: Reading): Traced[] => {
    const documents = items.namedBy(text).filter(({ type }) => type === "iam_policy_document");
    const [document] = text.source?.kind === "attribute" ? documents : [];
    // An assumed account or region somewhere in the text casts no doubt on the rest of it.
    const traced = {
      causes: [...causes, ...documents],
      uncertain: causes.some(({ uncertain }) => uncertain),
      writtenIn: document ?? item,
      text,
    };
    const statements =
      parsed(text).length > 0 || !document
        ? parsed(text)
        : valuesIn(document.values, "statement")
            .filter(isMapping)
            .map((block) => statementOfBlock(block, holes));
    return statements.map((statement) => ({ ...statement, ...traced }));
  };

  const statementsAt = (reading: Reading): Traced[] => {
    const own = inText(reading);
    if (own.length > 0) return own;
    const policies = items
      .namedBy(reading.value)
      .filter((item) => item.type === "iam_policy" || makesPolicy(item));
    const lookups = policies.filter(({ block }) => block.kind === "data");
    const action = [reading, ...lookups.flatMap((policy) => read(policy, ["name", "arn"]))]
      .map(({ value }) => holes.textOf(value))
      .filter((text) => !text.includes(":") || text.includes(":aws:policy/"))
      .map((text) => entryOf(MANAGED_POLICIES, text.split("/").at(-1) ?? ""))
      .find((found) => found);
    if (action) {
      const { causes } = reading;
      const statement = statementOf({ Effect: "Allow", Action: action, Resource: "*" });
      return [{ ...statement, causes, uncertain: causes.some(({ uncertain }) => uncertain) }];
    }
    return policies
      .flatMap((policy) => read(policy, "policy"))
      .flatMap((text) =>
        inText(text).map((statement) => ({ ...statement, ...allOf(reading, evidenceOf(text.item)) })),
      );
  };

  /** Many modules take statements in the form of a policy document's, for the role that they make. */
  const inCall = (call: Item): Traced[] => {
    const within = (value: Value): Statement[] =>
      isMapping(value) && value.entries.has("actions") && value.entries.has("resources")
        ? value.entries.has("principals")
          ? []
          : [statementOfBlock(value, holes)]
        : partsOf(value).flatMap(within);
    if (makesPolicy(call)) return [];
    const given = read(call, CALL_POLICIES)
      .flatMap((reading) =>
        isMapping(reading.value) ? partsOf(reading.value).map((value) => ({ ...reading, value })) : reading,
      )
      .flatMap(statementsAt)
      // A statement with principals is for a bucket, a queue or a key that the module makes.
      .filter(({ principals, actions }) => principals.length === 0 && !actions.includes("sts:assumerole"));
    const attached = read(call, [PATHS.iam_role.own, PATHS.iam_role.attached]).flatMap(statementsAt);
    return [
      ...[...within(call.values), ...given].map((statement) => ({ ...statement, causes: [call] })),
      ...attached,
    ].map((statement) => ({ ...statement, uncertain: true }));
  };

  const at = (paths: Readonly<Record<string, readonly string[]>>): ((item: Item) => Traced[]) =>
    memoize((item: Item) => read(item, entryOf(paths, item.type)).flatMap(statementsAt));
  const ofIdentity = at(IDENTITY_POLICIES);
  return {
    holes,
    namedIn: (text) => holes.valuesIn(text).flatMap((value) => items.namedBy(value)),
    statementsAt,
    identityStatements: (item) => (item.block.kind === "module" ? inCall(item) : ofIdentity(item)),
    resourceStatements: at(RESOURCE_POLICIES),
  };
});
