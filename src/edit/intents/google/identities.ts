/** Gives a service an account, and an account a role on one resource. */
import { read } from "../../../cloud/architecture/model/paths";
import { CannotWrite, type Draft, type Snippet } from "../../services/draft/draft";
import { Part } from "../../services/draft/parts";
import { hcl, inString, made, type Piece } from "../../services/draft/snippets";
import { account, project } from "../../services/google/network";
import { add, type End, type Intent, partsAt, slotOf } from "../model/intent";

export function accountOf(draft: Draft, end: End): Part {
  return draft.once(`account ${end.item.address}`, () => {
    const { part, item } = end;
    if (item.type === "service_account") return part;
    const paths = item.service?.identities;
    const existing = partsAt(draft, part, paths).find(({ items }) => items[0]?.type === "service_account");
    if (existing) return existing;
    if (read(item, paths).length > 0)
      throw new CannotWrite(`The service account of ${part.address} is not defined in this project.`);
    const { holder, argument } = slotOf(draft, end, paths);
    const address = made("google_service_account", end.label, account)(draft);
    if (argument === "service_account.email" && holder.isLocal && !holder.has("service_account"))
      holder.nest(`service_account {\nemail = ${address}.email\nscopes = ["cloud-platform"]\n}`);
    else holder.set(argument, `${address}.email`);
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

/** `role` is by default the one to write to it or to call it. */
export function iamMember({ part, item }: End, member: Piece, role = ACCESS[item.type]?.write): Snippet {
  const { type = item.type, names = {} } = ACCESS[item.type] ?? {};
  return hcl`
    resource "google_${type}_iam_member" "this" {
      ${type === "project" && hcl`project = ${project}`}
      ${Object.entries(names)
        .map(([argument, attribute]) => `${argument} = ${part.get(attribute)}`)
        .join("\n")}
      role   = "roles/${role}"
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
        write: (pair) =>
          void add(pair, iamMember(pair.to, memberOf(accountOf(pair.draft, pair.from)), access[level])),
      }),
    ),
);
