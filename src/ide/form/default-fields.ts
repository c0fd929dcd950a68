import { stringValue } from "../../hcl/literal";
import { attributeOf } from "../../hcl/path";
import { isLocalSource } from "../../terraform/module-calls";
import type { Block } from "../../terraform/types";
import { subjectOf } from "../hints/subjects";
import { TAG_NAMES } from "./layout";
import type { Field, Group, Section } from "./types";
import { bodyOf } from "./sections";

/** Optional in the schemas, yet set by nearly everyone who uses a type that has them, at any depth. */
const COMMON_NAMES = new Set(
  `cidr_block cidr_blocks ip_cidr_range network subnetwork vpc_id subnet_id subnet_ids
  vpc_security_group_ids gateway_id from_port to_port port ports protocol source_ranges
  size volume_size volume_type disk_size_gb storage_account_type sku_name tier`.split(/\s+/),
);

/** The same, among a resource's own arguments. */
const COMMON_TOP_LEVEL_NAMES = new Set([
  ...TAG_NAMES,
  ...`name bucket display_name location auto_create_subnetworks load_balancer_type engine engine_version
  allocated_storage username administrator_login handler runtime cluster task_definition desired_count
  desired_capacity initial_node_count billing_mode hash_key ttl`.split(/\s+/),
]);

const COMMON_NAMES_BY_KIND: Partial<Record<Block["kind"], readonly string[]>> = {
  variable: ["type", "default", "description", "sensitive", "nullable"],
  output: ["description", "sensitive"],
  provider: ["project", "subscription_id"],
  terraform: ["required_version"],
  import: ["id"],
};

/** A nested block or object with no more arguments than this shows them all. */
const SMALL_BLOCK_ARGUMENTS = 5;

/** The same for a module call, its meta-arguments counted. */
const SMALL_MODULE_INPUTS = 20;

function isRemote(section: Section): boolean {
  const body = bodyOf(section);
  const source = body && attributeOf(body, "source");
  return !isLocalSource(stringValue(source?.value) ?? "./");
}

/** A Google machine's image is two blocks down, where nobody new would look for it. */
export function isShownUnwritten({ type, section, blocks }: Group): boolean {
  const body = bodyOf(section);
  return (
    type === "initialize_params" &&
    section.path[0] === "boot_disk" &&
    blocks.length === 0 &&
    body !== undefined &&
    !attributeOf(body, "source")
  );
}

/** Whether an optional field that is not set still gets a box. */
export function isShownByDefault(block: Pick<Block, "kind" | "type">, field: Field): boolean {
  const { section, name, path, schema } = field;
  if (schema.deprecated) return false;
  if (schema.meta) return block.kind === "module" && name === "version" && isRemote(section);
  if (block.kind === "module") return section.schema.attributes.size <= SMALL_MODULE_INPUTS;
  const subject = subjectOf(block, path);
  // Nearly every AWS type has a `region`, which the provider's settings give.
  if (subject && (subject.topic !== "region" || subject.cloud !== "aws" || block.kind === "provider"))
    return true;
  if (section.parent && section.schema.attributes.size <= SMALL_BLOCK_ARGUMENTS) return true;
  if (block.kind === "resource")
    return COMMON_NAMES.has(name) || (!section.parent && COMMON_TOP_LEVEL_NAMES.has(name));
  return !section.parent && COMMON_NAMES_BY_KIND[block.kind]?.includes(name) === true;
}
