import { containerOf } from "../../cloud/container-table";
import { argumentName } from "../../hcl/path";
import { pushTo } from "../../terraform/cache";
import type { Block, BlockId } from "../../terraform/types";
import { type Dependency, resolvedLinks } from "./links";
import type { BlockIndex } from "./types";

/** An auxiliary resource only links other resources, or holds one setting of one. It is folded into its owner's card. */
const AUXILIARY_TYPES = new RegExp(
  [
    "_(association|attachment|attachments_exclusive|assignment|membership|network_link|permission|propagation|rule|rule_collection|rule_collection_group)$",
    "_iam_(binding|member|policy|audit_config)$",
    "^aws_s3_bucket_(?!object$)",
    "^aws_(iam_(role|user|group)|sqs_queue|sns_topic|kms_key|ecr_repository|ecr_lifecycle|secretsmanager_secret)_policy$",
    "^aws_(route|kms_alias|ec2_tag|secretsmanager_secret_version|acm_certificate_validation)$",
    "^aws_api_gateway_(method|integration)(_response|_settings)?$",
    "^azurerm_(route|lb_probe|monitor_diagnostic_setting|key_vault_access_policy)$",
    "^google_storage_(bucket_acl|bucket_access_control|default_object_acl)$",
  ].join("|"),
);

/** Their names match that pattern, but each deserves a card of its own. */
const STANDALONE_TYPES =
  /(^aws_iam_policy|forwarding_rule|cloudwatch_event_rule|config_rule|data_collection_rule)$/;

/** Auxiliary types whose names don't mention their owner's type. */
const OF_ANY_RESOURCE =
  /_(role_assignment|iam_binding|iam_member|diagnostic_setting|route)$|^aws_(api_gateway_|ec2_tag|volume_attachment|lambda_permission|kms_alias|ecr_)/;

export function isAuxiliary(block: Pick<Block, "kind" | "type">): boolean {
  return block.kind === "resource" && AUXILIARY_TYPES.test(block.type) && !STANDALONE_TYPES.test(block.type);
}

function words(type: string): string[] {
  return type.split("_").slice(1);
}

/** How well a type's name says that an auxiliary type belongs to it: `aws_route_table` for `aws_route_table_association`. */
function typeSimilarity(auxiliary: string, owner: string): number {
  if (auxiliary.split("_")[0] !== owner.split("_")[0]) return 0;
  if (auxiliary.startsWith(`${owner}_`)) return 100 + owner.length;
  const [own, theirs] = [words(auxiliary), words(owner)];
  const shared = theirs.filter((word) => own.includes(word)).length;
  if (OF_ANY_RESOURCE.test(auxiliary)) return 1 + shared;
  return shared * 2 > theirs.length ? shared : 0;
}

function ownerOf(
  module: BlockIndex,
  auxiliary: Block,
  dependencies: readonly Dependency[] | undefined,
): Block | undefined {
  let best: { owner: Block; score: number } | undefined;
  for (const { target, path } of resolvedLinks(dependencies)) {
    const owner = module.byId.get(target);
    const argument = argumentName(path);
    if (
      owner?.kind !== "resource" ||
      isAuxiliary(owner) ||
      /^(depends_on|count|source_|referenced_)/.test(argument)
    )
      continue;
    // Nearly everything names its resource group, without being a part of it.
    if (containerOf(owner)?.level === "group" && argument !== "scope") continue;
    const score = typeSimilarity(auxiliary.type, owner.type);
    if (score > (best?.score ?? 0)) best = { owner, score };
  }
  return best?.owner;
}

/** A policy document that one card uses is a part of that card. */
function foldPolicyDocuments(
  module: BlockIndex,
  dependencies: ReadonlyMap<BlockId, Dependency[]>,
  owners: Map<BlockId, BlockId>,
): void {
  const isDocument = (id: BlockId): boolean => module.byId.get(id)?.type === "aws_iam_policy_document";
  const users = new Map<BlockId, BlockId[]>();
  for (const { id, kind } of module.blocks) {
    if (kind !== "resource" && kind !== "module") continue;
    for (const { target } of resolvedLinks(dependencies.get(id))) {
      if (isDocument(target)) pushTo(users, target, owners.get(id) ?? id);
    }
  }
  for (const [id, [user, ...others]] of users) {
    if (user && others.every((other) => other === user)) owners.set(id, user);
  }
}

/** The block that each auxiliary block folds into. An owner is never auxiliary itself. */
export function ownersOf(
  module: BlockIndex,
  dependencies: ReadonlyMap<BlockId, Dependency[]>,
): Map<BlockId, BlockId> {
  const owners = new Map<BlockId, BlockId>();
  for (const block of module.blocks.filter(isAuxiliary)) {
    const owner = ownerOf(module, block, dependencies.get(block.id));
    if (owner) owners.set(block.id, owner.id);
  }
  foldPolicyDocuments(module, dependencies, owners);
  return owners;
}

function plural(noun: string): string {
  if (/(ss|alias)$/.test(noun)) return `${noun}es`;
  return noun.endsWith("s") ? noun : `${noun.replace(/([^aeiou])y$/, "$1ie")}s`;
}

/** What a card says of its auxiliary blocks: "2 associations, route". */
export function auxiliarySummary(owner: Block, auxiliaries: readonly Block[]): string {
  const counts = new Map<string, number>();
  for (const { type } of auxiliaries) {
    const own = words(type).filter((word) => !words(owner.type).includes(word) && word !== "configuration");
    const noun = (own.length > 0 ? own.slice(-2) : words(type).slice(-1)).join(" ");
    counts.set(noun, (counts.get(noun) ?? 0) + 1);
  }
  return [...counts].map(([noun, count]) => (count > 1 ? `${count} ${plural(noun)}` : noun)).join(", ");
}
