/**
 * What the preview takes well-known data sources to find. All but the policy document are stand-ins, which
 * are marked as assumed wherever they go, and which a mock or the user's own assumption replaces.
 */
import type { DataSourceModel, DataSourceRequest } from "../terraform/preview/types";
import { derivedFrom } from "../terraform/values/marks";
import { string, stringList, type Value } from "../terraform/values/value";
import { AWS_POLICY_DOCUMENT } from "./aws-policy-document";

const AWS_ACCOUNT = "123456789012";
const AZURE_ID = (last: number): string => `00000000-0000-0000-0000-00000000000${last}`;

type Texts = Readonly<Record<string, string | readonly string[]>>;

/** The data source's own argument, or else the provider's, or else a stand-in. */
type Setting = (name: string, standIn: string) => string;

function standIn(read: (setting: Setting) => Texts): DataSourceModel {
  const readRequest = ({ values, providerArgument }: DataSourceRequest): Record<string, Value> => {
    const used: Value[] = [];
    const texts = read((name, fallback) => {
      const value = [values.entries.get(name), providerArgument(name)].find(
        (given) => given?.kind === "string",
      );
      if (value?.kind !== "string") return fallback;
      used.push(value);
      return value.value;
    });
    const valueOf = (text: Texts[string]): Value =>
      typeof text === "string" ? string(text) : stringList(text);
    return Object.fromEntries(
      Object.entries(texts).map(([name, text]) => [name, derivedFrom(valueOf(text), used)]),
    );
  };
  return { assumed: true, read: readRequest };
}

const awsRegion = (setting: Setting): string => setting("region", "us-east-1");

function awsPartition(setting: Setting): { partition: string; suffix: string } {
  const region = awsRegion(setting);
  if (region.startsWith("cn-")) return { partition: "aws-cn", suffix: "amazonaws.com.cn" };
  return { partition: region.startsWith("us-gov-") ? "aws-us-gov" : "aws", suffix: "amazonaws.com" };
}

const googleProject = (setting: Setting): string => setting("project", "my-project");
const googleRegion = (setting: Setting): string => setting("region", "us-central1");

export const DATA_SOURCES: ReadonlyMap<string, DataSourceModel> = new Map(
  Object.entries({
    aws_availability_zones: standIn((setting) => {
      const region = awsRegion(setting);
      const names = ["a", "b", "c"].map((letter) => region + letter);
      // us-east-1 has the zone ids use1-az1, use1-az2 and so on.
      const short = region
        .replace(/north|south|east|west|central/g, (word) => word.charAt(0))
        .replaceAll("-", "");
      return { id: region, names, zone_ids: [1, 2, 3].map((number) => `${short}-az${number}`) };
    }),
    aws_caller_identity: standIn((setting) => ({
      id: AWS_ACCOUNT,
      account_id: AWS_ACCOUNT,
      arn: `arn:${awsPartition(setting).partition}:iam::${AWS_ACCOUNT}:user/terraform`,
    })),
    aws_iam_policy_document: AWS_POLICY_DOCUMENT,
    aws_partition: standIn((setting) => {
      const { partition, suffix } = awsPartition(setting);
      return {
        id: partition,
        partition,
        dns_suffix: suffix,
        reverse_dns_prefix: suffix.split(".").reverse().join("."),
      };
    }),
    aws_region: standIn((setting) => {
      const region = setting("name", awsRegion(setting));
      return { id: region, name: region, region };
    }),
    azurerm_client_config: standIn((setting) => ({
      subscription_id: setting("subscription_id", AZURE_ID(0)),
      tenant_id: setting("tenant_id", AZURE_ID(1)),
      client_id: setting("client_id", AZURE_ID(2)),
      object_id: AZURE_ID(3),
    })),
    azurerm_subscription: standIn((setting) => {
      const id = setting("subscription_id", AZURE_ID(0));
      return {
        id: `/subscriptions/${id}`,
        subscription_id: id,
        tenant_id: setting("tenant_id", AZURE_ID(1)),
      };
    }),
    google_client_config: standIn((setting) => ({
      project: googleProject(setting),
      region: googleRegion(setting),
      zone: setting("zone", `${googleRegion(setting)}-b`),
    })),
    google_compute_zones: standIn((setting) => ({
      names: ["a", "b", "c"].map((letter) => `${googleRegion(setting)}-${letter}`),
    })),
    google_project: standIn((setting) => {
      const project = setting("project_id", googleProject(setting));
      return { id: `projects/${project}`, project_id: project, name: project, number: "123456789012" };
    }),
  }),
);
