import type { Path } from "../../hcl/ast";
import type { Block } from "../../terraform/types";
import type { Cloud, HintSubject, Topic } from "./types";

/** Each pattern is tested on the block's type and the names down to the argument, joined by dots. */
const TOPICS: Readonly<Record<Cloud, readonly (readonly [RegExp, Topic])[]>> = {
  aws: [
    // Other services (OpenSearch, SageMaker, MSK) put their own affixes on instance types.
    [
      /^aws_(instance|launch_|spot_|ec2_|eks_|autoscaling_|opsworks_|emr_|batch_|cloud9_|imagebuilder_).*\.instance_types?$/,
      "machine",
    ],
    [
      /^aws_(db_instance|rds_cluster_instance|docdb_cluster_instance|neptune_cluster_instance)\.instance_class$/,
      "database-machine",
    ],
    [/\.region$/, "region"],
    [/[._]availability_zones?$/, "zone"],
    [/\.(ami|ami_id)$|^aws_launch_\w+\.image_id$/, "image"],
  ],
  google: [
    [/^google_(compute|container|dataproc|dataflow|notebooks|workbench)_.*\.machine_type$/, "machine"],
    [/\.region$/, "region"],
    [/^google(?!_dns_|_dataplex_).*\.(zone|node_locations)$/, "zone"],
    [/^google_compute_.*\.(image|source_image)$/, "image"],
  ],
  azurerm: [
    [/_virtual_machine\.size$|\.vm_size$|_scale_set\.sku$/, "machine"],
    [/^\w+\.location$/, "region"],
    [/^azurerm_(?!dns_|private_dns_).*\.zones?$/, "zone"],
    [/^azurerm_(linux|windows)_virtual_machine(_scale_set)?\.source_image_id$/, "image"],
    [/_image_reference\.publisher$/, "image-publisher"],
    [/_image_reference\.offer$/, "image-offer"],
    [/_image_reference\.sku$/, "image-sku"],
    [/_image_reference\.version$/, "image-version"],
  ],
};

/** What a field is about, if it is one of those that matter most and that no provider rule covers. */
export function subjectOf(block: Pick<Block, "type">, path: Path): HintSubject | undefined {
  const cloud = block.type.split(/[_-]/, 1)[0];
  if (cloud !== "aws" && cloud !== "google" && cloud !== "azurerm") return undefined;
  const names = [block.type, ...path.filter((step) => typeof step === "string")].join(".");
  const topic = TOPICS[cloud].find(([pattern]) => pattern.test(names))?.[1];
  return topic && { cloud, topic };
}
