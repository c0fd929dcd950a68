import { follow, textAt } from "../../../cloud/architecture/model/paths";
import { CannotWrite, type Snippet } from "../../services/draft/draft";
import { Part } from "../../services/draft/parts";
import { current, hcl, made, name } from "../../services/draft/snippets";
import { account as newAccount, project } from "../../services/google/network";
import { cut, removeBlock } from "../model/cuts";
import { add, type End, type Intent, type Pair, usualPort } from "../model/intent";
import { accountOf, GRANTS, grant, memberOf } from "./identities";
import { closeToAnyone, leaveBalancer, openToAnyone } from "./ingress";
import {
  allowTraffic,
  closeMachine,
  joinNetwork,
  leaveNetwork,
  openMachine,
  sendFromZone,
  sendToBackend,
} from "./traffic";

const MACHINES = ["compute_instance", "compute_instance_from_template", "compute_instance_group_manager"];
const FUNCTION = "cloudfunctions2_function";
const RUN = "cloud_run_v2_service";

const storageAgent = hcl`${current("google_storage_project_service_account")}.member`;

function projectRole(role: string, member: Snippet | string): Snippet {
  return hcl`
    resource "google_project_iam_member" "this" {
      project = ${project}
      role    = "roles/${role}"
      member  = ${member}
    }`;
}

/** Deliveries are signed by an account that may call the receiver and nothing else. Its own would lend the topic all its roles. */
function push(pair: Pair): void {
  const { draft, from, to } = pair;
  const account = Part.added(draft, made("google_service_account", pair.label, newAccount)(draft));
  grant(pair, memberOf(account));
  add(
    pair,
    hcl`
      resource "google_pubsub_subscription" "this" {
        name  = ${name}
        topic = ${from.part.get("id")}

        push_config {
          push_endpoint = ${to.part.get("uri")}

          oidc_token {
            service_account_email = ${account.get("email")}
          }
        }
      }`,
  );
}

const STORAGE_EVENTS = "storage_events";

function triggerFunction(pair: Pair): void {
  const { draft, from, to } = pair;
  if (to.part.has("event_trigger"))
    throw new CannotWrite(`A function takes only one trigger, and ${to.part.address} has one already.`);
  const account = accountOf(draft, to);
  const isBucket = from.item.type === "storage_bucket";
  grant(pair, memberOf(account));
  if (isBucket) {
    // Eventarc checks both when it makes the trigger. All of a project's buckets publish as one agent.
    const receiver = add(pair, projectRole("eventarc.eventReceiver", memberOf(account)));
    const publisher = draft.add(STORAGE_EVENTS, projectRole("pubsub.publisher", storageAgent));
    for (const label of [receiver, publisher])
      to.part.append("depends_on", `google_project_iam_member.${label}`);
  }
  to.part.nest(hcl`
    event_trigger {
      event_type            = "google.cloud.${isBucket ? "storage.object.v1.finalized" : "pubsub.topic.v1.messagePublished"}"
      service_account_email = ${account.get("email")}
      retry_policy          = "RETRY_POLICY_RETRY"
      ${isBucket && from.part.gives("location") && `trigger_region = lower(${from.part.get("location")})`}
      ${isBucket ? `\nevent_filters {\nattribute = "bucket"\nvalue = ${from.part.get("name")}\n}` : `pubsub_topic = ${from.part.get("id")}`}
    }`);
}

/** The agent keeps its role while another function waits for it. */
function releaseStorageAgent({ draft, to }: Pair): void {
  const address = `google_project_iam_member.${STORAGE_EVENTS.replace("_", draft.conventions.separator)}`;
  const block = to.part.isLocal ? to.part.block : undefined;
  const waiting = block?.references.find((reference) => reference.address === address);
  if (!block || !waiting) return;
  draft.context = cut(draft.context, block, waiting.span) ?? draft.context;
  draft.removeIfUnused(address);
}

const publisherLabel = ({ label }: End): string => `storage_publishes_${label}`;

/** All of a project's buckets publish as one agent, which keeps its role while another of them notifies the topic. */
function releasePublisher({ draft, from, to }: Pair): void {
  const senders = follow(to.item, "<storage_notification:topic bucket");
  if (senders.some(({ item }) => item.block !== from.item.block)) return;
  const address = `google_pubsub_topic_iam_member.${publisherLabel(to).replaceAll("_", draft.conventions.separator)}`;
  if (draft.context.module.byAddress.has(address))
    draft.context = removeBlock(draft.context, address) ?? draft.context;
}

function notify(pair: Pair): void {
  const { from, to } = pair;
  const publisher = grant({ ...pair, label: publisherLabel(to) }, storageAgent);
  add(
    pair,
    hcl`
      resource "google_storage_notification" "this" {
        bucket         = ${from.part.get("name")}
        topic          = ${to.part.get("id")}
        event_types    = ["OBJECT_FINALIZE"]
        payload_format = "JSON_API_V1"

        depends_on = [${publisher}]
      }`,
  );
}

export const GOOGLE_INTENTS: readonly Intent[] = [
  {
    action: "send",
    from: ["compute_forwarding_rule"],
    to: ["compute_instance", "compute_instance_group_manager"],
    port: (target) => Number(textAt(target, "named_port.port") ?? 8080),
    write: sendToBackend,
  },
  {
    action: "send",
    from: ["compute_forwarding_rule"],
    to: [RUN, FUNCTION],
    write: sendToBackend,
    undo: leaveBalancer,
  },
  { action: "send", from: ["dns_managed_zone"], to: ["compute_forwarding_rule"], write: sendFromZone },
  { action: "allow", from: MACHINES, to: MACHINES, port: usualPort(8080), write: allowTraffic },
  {
    action: "allow",
    from: [...MACHINES, "container_cluster", RUN],
    to: ["sql_database_instance", "redis_instance"],
    write: joinNetwork,
    undo: leaveNetwork,
  },
  {
    action: "allow",
    from: "internet",
    to: ["compute_instance"],
    port: usualPort(443),
    write: openMachine,
    undo: closeMachine,
  },
  {
    action: "allow",
    from: "internet",
    to: [RUN, "cloud_run_service", FUNCTION, "cloudfunctions_function"],
    write: openToAnyone,
    undo: closeToAnyone,
  },
  { action: "trigger", from: ["pubsub_topic"], to: [RUN], grants: "forward", write: push },
  {
    action: "trigger",
    from: ["pubsub_topic", "storage_bucket"],
    to: [FUNCTION],
    write: triggerFunction,
    undo: releaseStorageAgent,
  },
  {
    action: "trigger",
    from: ["storage_bucket"],
    to: ["pubsub_topic"],
    write: notify,
    undo: releasePublisher,
  },
  ...GRANTS,
];
