/** Access that IAM policies give: those of roles and users, and those of buckets, queues, topics and secrets. */
import { memoize, pushTo } from "../../../terraform/cache";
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

function actionsOf({ service }: Item): readonly string[] {
  return service?.actions ?? (service?.iam ? [`${service.iam}:*`] : []);
}

/**
 * Whether an action, which may have a `*`, is one on this resource. Without a table's word, its type's name tells.
 * A wildcard stands for a single action only if the statement names the resource, or `ec2:*` would join all machines.
 */
function takes(item: Item, action: string, isNamed: boolean): boolean {
  const [prefix = "", verb = "*"] = action.split(":");
  const own = actionsOf(item);
  if (own.length === 0) return item.type.replaceAll("_", "").startsWith(prefix.replaceAll("-", ""));
  return own.some(
    (pattern) =>
      matches(pattern, action) ||
      (isNamed && matches(action, pattern)) ||
      (verb.endsWith("*") && pattern.startsWith(`${prefix}:*`)),
  );
}

export function policyAccess(items: Items): ItemFlow[] {
  const own = items.all.filter(({ cloud, block }) => cloud === AWS || block.kind === "module");
  const { holes, namedIn, identityStatements, resourceStatements } = policiesIn(items);
  const nameOf = memoize((item: Item) => {
    const [name] = read(item, item.service?.name ?? "name");
    return name && holes.textOf(name.value).replace(/^\//, "");
  });
  const [byService, byName] = [new Map<string, Item[]>(), new Map<string, Item[]>()];
  for (const item of own) {
    for (const prefix of new Set(actionsOf(item).map((action) => action.split(":")[0] ?? ""))) {
      if (item.block.kind === "resource") pushTo(byService, prefix, item);
      pushTo(byName, `${prefix}:${nameOf(item)}`, item);
    }
  }
  // Lists of all of a service's resources stay the same object, since flows are grouped by that.
  const fitting = memoize((all: readonly Item[]) => {
    const byAction = new Map<string, readonly Item[]>();
    return (action: string): readonly Item[] => {
      const found = byAction.get(action) ?? all.filter((item) => takes(item, action, false));
      byAction.set(action, found.length === all.length ? all : found);
      return found.length === all.length ? all : found;
    };
  });

  const targetsOf = (resource: string, action: string): readonly Item[] => {
    const [service = ""] = action.split(":");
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
    const direct = named.filter(
      (item) => service === "*" || item.block.kind === "module" || takes(item, action, true),
    );
    if (direct.length > 0) return direct;
    const arn = resource === "*" ? { service, name: "*" } : partsOfArn(resource);
    if (!arn || (service !== "*" && arn.service !== service)) return [];
    const isPattern = arn.name.includes("*");
    const found = isPattern ? byService.get(arn.service) : byName.get(`${arn.service}:${arn.name}`);
    const all = found && service !== "*" ? fitting(found)(action) : (found ?? []);
    return isPattern && arn.name !== "*" ? all.filter((item) => matches(arn.name, nameOf(item) ?? "")) : all;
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
        targetsOf(denied, action).includes(target));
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
        const targets = fits(service, verb, resource) ? targetsOf(resource, `${service}:${verb}`) : [];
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
