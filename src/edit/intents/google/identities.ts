/** Gives a service an account, and an account a role on one resource. */
import { read, textAt, textOf } from "../../../cloud/architecture/model/paths";
import { CannotWrite, type Draft, type Snippet } from "../../services/draft/draft";
import { Part } from "../../services/draft/parts";
import { hcl, inString, made, type Piece, textOfPiece } from "../../services/draft/snippets";
import { account, project } from "../../services/google/network";
import { add, type End, type Intent, type Opening, partsAt, slotOf } from "../model/intent";

export function accountOf(draft: Draft, end: End): Part {
  return draft.once(`account ${end.item.address}`, () => {
    const { part, item } = end;
    if (item.type === "service_account") return part;
    const paths = item.service?.identities;
    const scopes = read(
      item,
      paths?.map((path) => path.replace(/email$/, "scopes")).filter((path) => !paths.includes(path)),
    );
    if (scopes.length > 0 && scopes.every(({ value }) => textOf(value)?.endsWith("cloud-platform") === false))
      draft.note(`The scopes of ${part.address} limit what its roles allow. Add cloud-platform to them.`);
    const existing = partsAt(draft, part, paths).find(({ items }) => items[0]?.type === "service_account");
    if (existing) return existing;
    if (read(item, paths).length > 0)
      throw new CannotWrite(`The service account of ${part.address} is not defined in this project.`);
    const { holder, argument } = slotOf(draft, end, paths);
    const address = made("google_service_account", end.label, account)(draft);
    if (argument === "service_account.email" && holder.isLocal && !holder.has("service_account"))
      holder.nest(`service_account {\nemail = ${address}.email\nscopes = ["cloud-platform"]\n}`);
    else holder.set(argument, `${address}.email`);
    if (item.type === "compute_instance" && holder.isLocal && !holder.has("allow_stopping_for_update")) {
      holder.set("allow_stopping_for_update", "true");
      draft.note(`If ${part.address} exists already, Terraform restarts it to change its account.`);
    }
    draft.note(
      `${part.address} now runs as an account of its own, which has only the roles that it is given here.`,
    );
    return Part.added(draft, address);
  });
}

export function memberOf(part: Part): string {
  return part.gives("member") ? part.get("member") : `"serviceAccount:\${${part.get("email")}}"`;
}

interface Access {
  /** The type that grants a role on it, without `_iam_member`, if that is not its own. */
  readonly type?: string;
  /** The arguments that name it, each with the attribute that it takes. */
  readonly names: Readonly<Record<string, string>>;
  readonly read?: string;
  readonly write?: string;
  readonly verb?: string;
}

const RUN = { verb: "call", write: "run.invoker" };

const ACCESS: Readonly<Record<string, Access>> = {
  storage_bucket: { names: { bucket: "name" }, read: "storage.objectViewer", write: "storage.objectUser" },
  bigquery_dataset: {
    names: { dataset_id: "dataset_id" },
    read: "bigquery.dataViewer",
    write: "bigquery.dataEditor",
  },
  secret_manager_secret: { names: { secret_id: "id" }, read: "secretmanager.secretAccessor" },
  spanner_instance: {
    names: { instance: "name" },
    read: "spanner.databaseReader",
    write: "spanner.databaseUser",
  },
  artifact_registry_repository: {
    names: { repository: "name", location: "location" },
    read: "artifactregistry.reader",
    write: "artifactregistry.writer",
  },
  firestore_database: { type: "project", names: {}, read: "datastore.viewer", write: "datastore.user" },
  pubsub_topic: { names: { topic: "name" }, verb: "publish to", write: "pubsub.publisher" },
  cloud_run_v2_service: { ...RUN, names: { name: "name", location: "location" } },
  cloud_run_v2_job: { ...RUN, verb: "start", names: { name: "name", location: "location" } },
  cloud_run_service: { ...RUN, names: { service: "name", location: "location" } },
  // Such a function is a Cloud Run service of the same name, and that is what checks its callers.
  cloudfunctions2_function: {
    ...RUN,
    type: "cloud_run_service",
    names: { service: "name", location: "location" },
  },
  cloudfunctions_function: {
    verb: "call",
    write: "cloudfunctions.invoker",
    names: { cloud_function: "name", region: "region" },
  },
};

/** What is added to a resource must be in its project, which need not be the provider's. */
export function inProjectOf(part: Part): string | false {
  return part.has("project") && part.gives("project") && `project = ${part.get("project")}`;
}

/** The members, bindings or policies of a resource. */
export function grantsOn(draft: Draft, { part, item }: End, sort: "member" | "binding" | "policy"): Part[] {
  const { type = item.type, names = {} } = ACCESS[item.type] ?? {};
  return Object.keys(names)
    .slice(0, 1)
    .flatMap((argument) => partsAt(draft, part, `<${type}_iam_${sort}:${argument}`));
}

function iamMember({ part, item }: End, member: Piece, role: string): Snippet {
  const { type = item.type, names = {} } = ACCESS[item.type] ?? {};
  return hcl`
    resource "google_${type}_iam_member" "this" {
      ${(type !== "storage_bucket" && inProjectOf(part)) || (type === "project" && hcl`project = ${project}`)}
      ${Object.entries(names)
        .map(([argument, attribute]) => `${argument} = ${part.get(attribute)}`)
        .join("\n")}
      role   = "${role}"
      member = ${member}

      ${
        type === "project" &&
        hcl`
      condition {
        title      = "this"
        expression = "resource.name == '${inString(part.get("id"))}'"
      }`
      }
    }`;
}

/**
 * Gives a member a role on the target, by default the one to write to it or to call it, and returns the address of
 * what holds that. A binding or a policy would remove a separate member, and destroying either of two equal members
 * would revoke both.
 */
export function grant(
  opening: Opening,
  member: Piece,
  shortRole = ACCESS[opening.to.item.type]?.write,
): string {
  const { draft, to } = opening;
  const [role, code] = [`roles/${shortRole}`, textOfPiece(draft, member)];
  const hasRole = (part: Part): boolean =>
    part.isLocal && !part.has("condition") && part.items.every((item) => textAt(item, "role") === role);
  const same = grantsOn(draft, to, "member").find((part) => hasRole(part) && part.code("member") === code);
  if (same) return same.address;
  const binding = grantsOn(draft, to, "binding").find(hasRole);
  if (binding) {
    binding.append("members", code);
    return binding.address;
  }
  const [policy] = grantsOn(draft, to, "policy");
  if (policy) {
    const [document] = partsAt(draft, policy, "policy_data").filter(
      ({ block }) => block?.type === "google_iam_policy",
    );
    if (
      !document ||
      document.items.some(({ referrers }) => [...referrers.values()].flat().length > policy.items.length)
    )
      throw new CannotWrite(
        `${policy.address} sets all roles on ${to.part.address}. Add ${role} there by hand.`,
      );
    document.nest(`binding {\nrole = "${role}"\nmembers = [${code}]\n}`);
    return policy.address;
  }
  if (to.item.type === "bigquery_dataset" && to.part.has("access"))
    throw new CannotWrite(`${to.part.address} lists its access itself. Add ${role} there by hand.`);
  return `google_${ACCESS[to.item.type]?.type ?? to.item.type}_iam_member.${add(opening, iamMember(to, code, role))}`;
}

const ACTORS =
  `compute_instance compute_instance_from_template compute_instance_group_manager cloud_run_v2_service cloud_run_service
  cloud_run_v2_job cloudfunctions2_function cloudfunctions_function workflows_workflow service_account`.split(
    /\s+/,
  );

export const GRANTS: Intent[] = Object.entries(ACCESS).flatMap(([type, access]) =>
  (["read", "write"] as const)
    .filter((level) => access[level])
    .map(
      (level): Intent => ({
        action: level,
        from: ACTORS,
        to: [type],
        verb: access.verb,
        write: (pair) => void grant(pair, memberOf(accountOf(pair.draft, pair.from)), access[level]),
      }),
    ),
);
