import { iconOf } from "../../cloud/icon";

const PROVIDER_TITLES = new Map([
  ["aws", "AWS"],
  ["google", "Google Cloud"],
  ["azurerm", "Azure"],
  ["azuread", "Entra ID"],
  ["http", "HTTP"],
  ["cloudinit", "cloud-init"],
  ["terraform", "Built in"],
]);

/** Where an icon's name doesn't read as the service's name. */
const SERVICE_TITLES = new Map(
  Object.entries({
    "azure-database-maria-db-server": "MariaDB",
    "azure-database-my-sql-server": "MySQL",
    "azure-database-postgre-sql-server": "PostgreSQL",
    "ddo-s-protection-plans": "DDoS Protection",
    "document-db": "DocumentDB",
    "dynamo-db": "DynamoDB",
    "elastic-block-store": "EBS",
    "elastic-container-registry": "ECR",
    "elastic-container-service": "ECS",
    "elastic-kubernetes-service": "EKS",
    "entra-identity-roles-and-administrators": "Directory Roles",
    "entra-privleged-identity-management": "Privileged Identity Management",
    "identity-and-access-management": "IAM",
    "io-t-core": "IoT Core",
    "io-t-hub": "IoT Hub",
    "key-management-service": "KMS",
    "open-search-service": "OpenSearch",
    "pub-sub": "Pub/Sub",
    "simple-email-service": "SES",
    "simple-notification-service": "SNS",
    "simple-queue-service": "SQS",
    "simple-storage-service": "S3",
    "simple-storage-service-glacier": "S3 Glacier",
    "virtual-private-cloud": "VPC",
    "work-spaces-family": "WorkSpaces",
  }),
);

const RUN_TOGETHER =
  /^(app-(config|flow|stream|sync)|cloud-(formation|front|hsm|trail|watch)|code-\w+|data-sync|elasti-cache|event-bridge|guard-duty|ops-works|quick-sight|sage-maker|big-query|signal-r)$/;
const ACRONYM = /^(ai|api|cdn|db|dns|ec2|efs|emr|hd|hsm|iam|ip|mq|nat|rds|sql|ssh|tls|vm|vpc|vpn|waf|wan)$/;
const SMALL_WORD = /^(and|for|to)$/;

function capitalized(word: string): string {
  if (SMALL_WORD.test(word)) return word;
  return ACRONYM.test(word) ? word.toUpperCase() : word.charAt(0).toUpperCase() + word.slice(1);
}

export function providerTitle(name: string): string {
  return PROVIDER_TITLES.get(name) ?? capitalized(name);
}

/** The service that a type belongs to: that of its official icon, or else the first word after its provider. */
export function serviceOf(type: string): string {
  const [set, icon = ""] = iconOf("resource", type).split("/");
  const word = type.split("_")[1] ?? type;
  // Among AWS's services, so short a name is an abbreviation.
  if (set === "kind")
    return type.startsWith("aws_") && word.length <= 3 ? word.toUpperCase() : capitalized(word);
  const words = icon.split("-").map(capitalized);
  return SERVICE_TITLES.get(icon) ?? words.join(RUN_TOGETHER.test(icon) ? "" : " ");
}
