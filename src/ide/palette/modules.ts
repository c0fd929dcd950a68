/** The modules that the palette offers: the project's own, and widely used ones from the public registry. */
import { constraintOf, sourceOf } from "../../terraform/module-calls";
import { callsIn, moduleTree } from "../../terraform/module-tree";
import { relativePath } from "../../terraform/paths";
import type { Module, ModuleInProject } from "../../terraform/types";
import type { Folder } from "./browse";
import type { LanguageEntry, PaletteEntry } from "./entries";
import { providerTitle } from "./services";

const REGISTRY_MODULES: readonly (readonly [source: string, description: string])[] = [
  ["terraform-aws-modules/vpc/aws", "Network, subnets, NAT"],
  ["terraform-aws-modules/security-group/aws", "Security group and rules"],
  ["terraform-aws-modules/ec2-instance/aws", "Virtual machine"],
  ["terraform-aws-modules/autoscaling/aws", "Auto Scaling group"],
  ["terraform-aws-modules/alb/aws", "Load balancer"],
  ["terraform-aws-modules/eks/aws", "Kubernetes cluster"],
  ["terraform-aws-modules/ecs/aws", "Container cluster and services"],
  ["terraform-aws-modules/ecr/aws", "Container registry"],
  ["terraform-aws-modules/lambda/aws", "Function"],
  ["terraform-aws-modules/apigateway-v2/aws", "HTTP API gateway"],
  ["terraform-aws-modules/s3-bucket/aws", "Storage bucket"],
  ["terraform-aws-modules/rds/aws", "SQL database"],
  ["terraform-aws-modules/rds-aurora/aws", "Aurora database cluster"],
  ["terraform-aws-modules/dynamodb-table/aws", "NoSQL table"],
  ["terraform-aws-modules/sqs/aws", "Queue"],
  ["terraform-aws-modules/sns/aws", "Topic"],
  ["terraform-aws-modules/kms/aws", "Encryption key"],
  ["terraform-aws-modules/acm/aws", "TLS certificate"],
  ["terraform-aws-modules/cloudfront/aws", "CDN distribution"],
  ["terraform-google-modules/network/google", "VPC network and subnets"],
  ["terraform-google-modules/project-factory/google", "Project"],
  ["terraform-google-modules/kubernetes-engine/google", "GKE cluster"],
  ["terraform-google-modules/cloud-storage/google", "Storage buckets"],
  ["terraform-google-modules/cloud-nat/google", "NAT gateway"],
  ["terraform-google-modules/service-accounts/google", "Service accounts"],
  ["terraform-google-modules/pubsub/google", "Topic and subscriptions"],
  ["Azure/avm-res-network-virtualnetwork/azurerm", "VNet and subnets"],
  ["Azure/avm-res-compute-virtualmachine/azurerm", "Virtual machine"],
  ["Azure/avm-res-storage-storageaccount/azurerm", "Storage account"],
  ["Azure/avm-res-keyvault-vault/azurerm", "Key vault"],
  ["Azure/naming/azurerm", "Names for resources"],
  ["cloudposse/label/null", "Names and tags for resources"],
];

const REGISTRY_ENTRIES = REGISTRY_MODULES.map(
  ([source, description]): LanguageEntry => ({ kind: "module", type: source, source, description }),
);

const CLOUDS = ["aws", "google", "azurerm"];
/** How many types come before the modules, unless modules are asked for. */
const LEADING_TYPES = 3;
/** Each of the project's folders must be read to know whether it can be called. */
const MAX_OWN_RESULTS = 20;

/** A root with a backend, or one that is an example or a test, is not written to be called. */
function isRoot({ dir, blocks }: Module): boolean {
  return (
    /(^|\/)(examples?|tests?)(\/|$)/.test(dir) ||
    blocks.some(
      ({ kind, body }) =>
        kind === "terraform" &&
        body.items.some((item) => item.kind === "block" && ["backend", "cloud"].includes(item.type)),
    )
  );
}

function ownEntries({ project, module }: ModuleInProject, dirs: readonly string[]): LanguageEntry[] {
  return dirs.flatMap((dir) => {
    const other = project.module(dir);
    if (isRoot(other) || moduleTree(project, other).includes(module)) return [];
    const source = relativePath(module.dir, dir);
    return { kind: "module", type: source, source, description: "Module of this project" };
  });
}

/** For browsing. */
export function moduleFolders(open: ModuleInProject): Folder[] {
  const others = open.project.dirs().filter((dir) => dir !== open.module.dir);
  const folder = (id: string, title: string, children: Folder["children"], note = ""): Folder => ({
    id: `modules/${id}`,
    title,
    note,
    defaultOpen: false,
    children,
  });
  const cloudOf = ({ type }: LanguageEntry): string | undefined =>
    CLOUDS.find((cloud) => type.endsWith(`/${cloud}`));
  const ofCloud = (cloud: string | undefined): LanguageEntry[] =>
    REGISTRY_ENTRIES.filter((entry) => cloudOf(entry) === cloud);
  const clouds = CLOUDS.map((cloud) =>
    folder(cloud, providerTitle(cloud), () => ofCloud(cloud), String(ofCloud(cloud).length)),
  );
  return [
    ...(others.length > 0 ? [folder("own", "This project's modules", () => ownEntries(open, others))] : []),
    folder(
      "registry",
      "Registry modules",
      () => [...clouds, ...ofCloud(undefined)],
      String(REGISTRY_ENTRIES.length),
    ),
  ];
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** Adds the modules that match a search to its other results. "module …" or an address puts them first. */
export function withModules(
  found: readonly PaletteEntry[],
  open: ModuleInProject,
  text: string,
): readonly PaletteEntry[] {
  const query = text.trim().toLowerCase();
  const words = wordsOf(query).filter((word) => !/^modules?$/.test(word));
  const isAskedFor = query.includes("/") || (words.length > 0 && words.length < wordsOf(query).length);
  if (wordsOf(query).length === 0) return found;
  const matches = (described: string): boolean => {
    const known = wordsOf(described);
    return words.every((word) => known.some((other) => other.startsWith(word)));
  };
  const dirs = open.project.dirs().filter((dir) => matches(`${dir} ${relativePath(open.module.dir, dir)}`));
  const modules = [
    ...ownEntries(open, dirs.sort((a, b) => a.length - b.length).slice(0, MAX_OWN_RESULTS)),
    ...REGISTRY_ENTRIES.filter(({ type, description }) => matches(`${type} ${description}`)),
  ].sort((a, b) => Number(b.type.toLowerCase() === query) - Number(a.type.toLowerCase() === query));
  // A type's full name, or its start, asks for no module.
  const isTypeName = /^[a-z\d]+_/.test(query) && found[0]?.type.startsWith(query);
  if (isTypeName) return found;
  return found.toSpliced(isAskedFor ? 0 : LEADING_TYPES, 0, ...modules);
}

/** A second call to a registry module takes the `version` of the first. */
export function versionInUse({ project, module }: ModuleInProject, source: string): string | undefined {
  return callsIn(module)
    .filter((call) => sourceOf(project, call) === source)
    .map((call) => constraintOf(project, call))
    .find(Boolean);
}
