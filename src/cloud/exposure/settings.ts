/** Exposures that a resource's own arguments show: missing encryption, and sharing with everyone. */
import { memoize } from "../../terraform/cache";
import type { Item } from "../architecture/model/items";
import { holdAll, holds, read, textOf } from "../architecture/model/paths";
import type { Condition } from "../architecture/model/table";
import type { ExposureCode, Found } from "./types";

export interface SettingRule {
  readonly code: ExposureCode;
  /** An argument of the resource itself, and its unsafe values. */
  readonly unsafe: Condition;
  readonly when?: readonly Condition[];
  /** HCL, or `""` to remove the value. Without it, the remedy is to delete the block. */
  readonly safe?: string;
  /** The account's default encryption of disks overrides it. */
  readonly isDisk?: boolean;
  /** Follows the address. */
  readonly says: string;
}

const AT_REST = "stores its data unencrypted. Turning encryption on later replaces it.";
const database = (unsafe: Condition, ...when: Condition[]): SettingRule => ({
  code: "exposure/unencrypted-database",
  unsafe,
  when,
  safe: "true",
  says: AT_REST,
});
const storage = (unsafe: Condition, ...when: Condition[]): SettingRule => ({
  ...database(unsafe, ...when),
  code: "exposure/unencrypted-storage",
});
// An account may encrypt all its disks by default, so only a disk that opts out is reported.
const disks = (...blocks: string[]): SettingRule[] =>
  blocks.map((block) => ({
    ...storage(`${block}.encrypted=false`),
    isDisk: true,
    says: "has a disk whose encryption is turned off.",
  }));
const transport = (unsafe: Condition, safe: string): SettingRule => ({
  code: "exposure/unencrypted-transport",
  unsafe,
  safe,
  says: "accepts connections without TLS.",
});
const shared = (unsafe: Condition, safe?: string): SettingRule => ({
  code: "exposure/public-snapshot",
  unsafe,
  safe,
  says: "lets every AWS account copy its data.",
});
const everyone = (code: ExposureCode, argument: string): SettingRule => ({
  code,
  unsafe: `${argument}=allUsers|allAuthenticatedUsers`,
  says: "gives access to anyone on the internet.",
});

// A copy takes the encryption of what it is made from.
const NO_COPY = ["snapshot_identifier=", "restore_to_point_in_time="];
const MACHINE = disks("root_block_device", "ebs_block_device");

/** By resource type. */
export const SETTING_RULES: Readonly<Record<string, readonly SettingRule[]>> = {
  aws_db_instance: [database("storage_encrypted=false|", ...NO_COPY, "replicate_source_db=")],
  aws_rds_cluster: [database("storage_encrypted=false", ...NO_COPY)],
  aws_docdb_cluster: [database("storage_encrypted=false|", ...NO_COPY, "global_cluster_identifier=")],
  aws_neptune_cluster: [
    database("storage_encrypted=false|", "snapshot_identifier=", "global_cluster_identifier="),
  ],
  aws_redshift_cluster: [database("encrypted=false")],
  aws_elasticache_replication_group: [database("at_rest_encryption_enabled=false")],
  aws_opensearch_domain: [
    database("encrypt_at_rest.enabled=false"),
    transport("domain_endpoint_options.enforce_https=false", "true"),
  ],
  aws_elasticsearch_domain: [
    database("encrypt_at_rest.enabled=false"),
    transport("domain_endpoint_options.enforce_https=false", "true"),
  ],
  aws_efs_file_system: [storage("encrypted=false|")],
  aws_ebs_volume: [{ ...storage("encrypted=false", "snapshot_id="), isDisk: true }],
  aws_instance: MACHINE,
  aws_launch_configuration: MACHINE,
  aws_launch_template: disks("block_device_mappings.ebs"),
  aws_db_snapshot: [shared("shared_accounts=all", "")],
  aws_db_cluster_snapshot: [shared("shared_accounts=all", "")],
  aws_ami_launch_permission: [shared("group=all")],
  aws_snapshot_create_volume_permission: [shared("account_id=all")],
  aws_lambda_permission: [
    {
      code: "exposure/public-function",
      unsafe: "principal=*",
      when: [
        "action=lambda:InvokeFunction",
        ..."source_arn source_account principal_org_id function_url_auth_type"
          .split(" ")
          .map((name) => `${name}=`),
        "invoked_via_function_url=false|",
      ],
      says: "lets every AWS account invoke the function. Name the caller in principal, and its ARN in source_arn.",
    },
  ],
  azurerm_storage_account: [
    transport("https_traffic_only_enabled=false", "true"),
    transport("enable_https_traffic_only=false", "true"),
  ],
  azurerm_redis_cache: [
    transport("non_ssl_port_enabled=true", "false"),
    transport("enable_non_ssl_port=true", "false"),
  ],
  azurerm_postgresql_server: [transport("ssl_enforcement_enabled=false", "true")],
  azurerm_mysql_server: [transport("ssl_enforcement_enabled=false", "true")],
  google_storage_bucket_access_control: [everyone("exposure/public-bucket", "entity")],
  google_storage_default_object_access_control: [everyone("exposure/public-bucket", "entity")],
};

/** The top-level argument without which a rule can't apply. There is none if leaving it out is unsafe too. */
const neededBy = memoize(({ unsafe }: SettingRule) =>
  unsafe.endsWith("|") ? undefined : unsafe.split(/[.=]/)[0],
);

export function unsafeSettings(item: Item, rules: readonly SettingRule[]): Found[] {
  const mayApply = (rule: SettingRule): boolean => {
    const needed = neededBy(rule);
    return needed === undefined || item.values.entries.has(needed);
  };
  return rules.filter(mayApply).flatMap(({ code, unsafe, when, safe, says }): Found[] => {
    const [argument = "", choices = ""] = unsafe.split("=");
    const readings = read(item, argument);
    // Here `*` is the text itself, as a principal has it.
    const reading = readings.find(
      ({ value, uncertain }) =>
        !uncertain &&
        choices
          .toLowerCase()
          .split("|")
          .includes(textOf(value)?.toLowerCase() ?? "?"),
    );
    const isUnset = readings.length === 0 && holds(item, unsafe) && !isAssumedNull(item, argument);
    if ((!reading && !isUnset) || holdAll(item, when)?.uncertain !== false) return [];
    const remedy: Found["remedy"] =
      safe === undefined
        ? { kind: "delete-block", title: `Delete ${item.block.address}` }
        : {
            kind: "value",
            title: safe ? `Set ${argument.split(".").at(-1)} to ${safe}` : "Stop sharing it",
            argument,
            value: reading?.value,
            to: safe,
          };
    return [{ code, detail: `${item.address} ${says}`, subject: item, holder: item, remedy }];
  });
}

function isAssumedNull({ values }: Item, argument: string): boolean {
  return !!values.entries.get(argument)?.marks?.assumed.length;
}
