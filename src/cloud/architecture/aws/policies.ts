/** Access that IAM policies give: those of roles and users, and those of buckets, queues, topics and secrets. */
import { memoize, pushTo } from "../../../terraform/cache";
import { groupBy } from "../model/group-by";
import type { Item, Items } from "../model/items";
import { allOf, follow, holds, read, type Reading, textOf } from "../model/paths";
import { actorsIn, endOf, type ItemFlow } from "../model/services";
import { hasHole, levelOf, matches } from "./policy-text";
import { policiesIn, type Traced } from "./statements";
import { AWS, PATHS } from "./table";

export function blocksPublicPolicy(bucket: Item): boolean {
  return [PATHS.s3_bucket.restricted, PATHS.s3_bucket.blocked].some((path) => holds(bucket, `${path}=true`));
}

/** Whether a bucket's canned ACL opens it to everyone. */
export function publicAclOf(bucket: Item): Reading | undefined {
  if (bucket.type !== "s3_bucket") return undefined;
  const { acl, inlineAcl, ignoredAcls, blockedAcls, ownership } = PATHS.s3_bucket;
  const isVoid = [`${ignoredAcls}=true`, `${blockedAcls}=true`, `${ownership}=BucketOwnerEnforced`].some(
    (condition) => holds(bucket, condition),
  );
  const found = isVoid ? [] : read(bucket, [acl, inlineAcl]);
  return found.find(({ value }) => /^(public|authenticated)-read/.test(textOf(value) ?? ""));
}

/** The service of an ARN, and the name of the resource in it. */
function partsOfArn(arn: string): { service: string; name: string } | undefined {
  const [start, , service, , , ...rest] = arn.split(":");
  if (start !== "arn" || !service) return undefined;
  const path = rest.join(":");
  if (service === "ssm") return { service, name: path.replace(/^parameter\/?/, "") };
  if (service === "secretsmanager") return { service, name: path.replace(/^secret:|-(\?{6}|\*)$/g, "") };
  const names = path.split(/[:/]/);
  return { service, name: (/^(s3|sqs|sns)$/.test(service) ? names[0] : (names[1] ?? names[0])) ?? "" };
}

/** S3's actions on objects need an ARN with a key, and those on buckets one without. */
function fits(service: string, verb: string, resource: string): boolean {
  // Signing in to the registry gives no access to any repository.
  if (service === "ecr" && verb === "getauthorizationtoken") return false;
  if (service !== "s3" || verb.includes("*")) return true;
  return /object|multipartupload(?!s)/.test(verb) && !verb.includes("bucket")
    ? /[/*]/.test(resource)
    : !resource.includes("/");
}

export function policyAccess(items: Items): ItemFlow[] {
  const own = items.all.filter(({ cloud, block }) => cloud === AWS || block.kind === "module");
  const { holes, namedIn, identityStatements, resourceStatements } = policiesIn(items);
  const nameOf = memoize((item: Item) => {
    const [name] = read(item, item.service?.name ?? "name");
    return name && holes.textOf(name.value).replace(/^\//, "");
  });
  const byService = groupBy(
    own.filter(({ block }) => block.kind === "resource"),
    ({ service }) => service?.iam,
  );
  const byName = groupBy(own, (item) => item.service?.iam && `${item.service.iam}:${nameOf(item)}`);

  const targetsOf = (resource: string, service: string): readonly Item[] => {
    // A lookup of what is built here, or in a module that is called, means that.
    const named = namedIn(resource).flatMap((item) => {
      const found =
        item.block.kind === "data" && item.service ? follow(item, item.service.name ?? "name") : [];
      return (
        found.find(({ item: { block } }) => block.kind === "module" || block.type === item.block.type)
          ?.item ??
        endOf(item) ??
        []
      );
    });
    const direct = named.filter((item) =>
      item.service
        ? item.service.iam === service || service === "*"
        : item.block.kind === "module" || service === "*" || item.type.startsWith(service),
    );
    if (direct.length > 0) return direct;
    const arn = resource === "*" ? { service, name: "*" } : partsOfArn(resource);
    if (!arn || (service !== "*" && arn.service !== service)) return [];
    const all = byService.get(arn.service) ?? [];
    if (arn.name === "*") return all;
    if (!arn.name.includes("*")) return byName.get(`${arn.service}:${arn.name}`) ?? [];
    return all.filter((item) => matches(arn.name, nameOf(item) ?? ""));
  };

  const denialsOn = new Map<Item, Traced[]>();
  const byPrincipal = new Map<Item | "internet", Traced[]>();
  for (const item of own) {
    for (const statement of identityStatements(item)) pushTo(byPrincipal, item, statement);
    for (const found of resourceStatements(item)) {
      const statement = { ...found, attachedTo: item };
      const isForAll = statement.principals.includes("*");
      if (isForAll && statement.allow === false) pushTo(denialsOn, item, found);
      else if (isForAll && !statement.conditional && !blocksPublicPolicy(item))
        pushTo(byPrincipal, "internet", statement);
      for (const principal of statement.principals.flatMap(namedIn))
        if (/^iam_(role|user)$/.test(principal.type)) pushTo(byPrincipal, principal, statement);
    }
  }

  /** A denial takes an action away only if it covers all that the action is allowed on. */
  const verdict = (
    denials: readonly Traced[],
    action: string,
    resource: string,
    target?: Item,
  ): "denied" | "maybe" | "allowed" => {
    const covers = (denied: string): boolean =>
      matches(denied, resource) ||
      (!!target &&
        resource === "*" &&
        !/\/(?!\*$)/.test(denied) &&
        targetsOf(denied, action.split(":")[0] ?? "").includes(target));
    const found = denials.filter(
      ({ actions, resources, onlyInsecure, attachedTo }) =>
        !onlyInsecure &&
        (attachedTo ?? target) === target &&
        actions.some((each) => matches(each, action)) &&
        resources.some(covers),
    );
    if (found.some((each) => each.allow === false && !each.conditional && !each.inverted && !each.uncertain))
      return "denied";
    return found.length > 0 ? "maybe" : "allowed";
  };

  const grantsOf = (
    statement: Traced,
    denials: readonly Traced[],
    holder: Item | undefined,
  ): Omit<ItemFlow, "from">[] =>
    statement.resources.flatMap((resource) =>
      statement.actions.flatMap((action): Omit<ItemFlow, "from">[] => {
        const [service = "", verb = "*"] = hasHole(action) ? ["*", ""] : action.split(":");
        const level = verb ? levelOf(verb) : undefined;
        const grant = (to: ItemFlow["to"], target?: Item): Omit<ItemFlow, "from">[] => {
          const outcome = verdict(
            [...denials, ...((target && denialsOn.get(target)) ?? [])],
            action,
            resource,
            target,
          );
          const uncertain =
            statement.uncertain ||
            statement.inverted ||
            !statement.allow ||
            !level ||
            outcome === "maybe" ||
            !!target?.uncertain ||
            target?.block.kind === "module";
          return outcome === "denied"
            ? []
            : [{ kind: "access", to, level, causes: statement.causes, uncertain }];
        };
        const { attachedTo } = statement;
        if (attachedTo) {
          const applies =
            (service === "*" || service === attachedTo.service?.iam) && fits(service, verb, resource);
          return applies ? grant([attachedTo], attachedTo) : [];
        }
        if (service === "*" && resource === "*") return holder && level ? grant({ accountOf: holder }) : [];
        const targets = fits(service, verb, resource) ? targetsOf(resource, service) : [];
        if (targets.length > 1 && denials.length === 0 && denialsOn.size === 0) return grant(targets);
        return targets.flatMap((target) => grant([target], target));
      }),
    );

  const actorsOf = actorsIn(items);
  const byAcl = own.flatMap((bucket): ItemFlow[] => {
    const acl = publicAclOf(bucket);
    const level = textOf(acl?.value) === "public-read-write" ? "write" : "read";
    return acl ? [{ ...allOf(acl), kind: "access", from: "internet", to: [bucket], level }] : [];
  });
  const byPolicy = [...byPrincipal].flatMap(([principal, statements]): ItemFlow[] => {
    const denials = statements.filter(({ allow }) => allow === false);
    const holder = principal === "internet" ? undefined : principal;
    const grants = statements.flatMap((statement) =>
      statement.allow === false ? [] : grantsOf(statement, denials, holder),
    );
    if (!holder) return grants.map((grant) => ({ ...grant, from: "internet" }));
    const isBounded = read(holder, PATHS.iam_role.boundary).length > 0;
    return actorsOf(holder).flatMap((actors) =>
      grants.map((grant) => ({
        ...grant,
        ...allOf(grant, actors, { causes: [holder], uncertain: isBounded }),
        from: actors.items,
      })),
    );
  });
  return [...byAcl, ...byPolicy];
}
