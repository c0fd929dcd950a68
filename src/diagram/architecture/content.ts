/** What the Architecture view draws, from the model of the architecture. */
import {
  type Architecture,
  type ArchitectureNode,
  type Box,
  INTERNET,
} from "../../cloud/architecture/model/types";
import type { Content, ContentBox, ContentNode, Marks } from "./model/types";

const MAX_SUBNET_NAME = 22;

export interface ContentOptions {
  /** The boxes are modules instead of places. */
  readonly byModule?: boolean | undefined;
  /** By the id of a node, box or flow. */
  readonly marks?: ReadonlyMap<string, Marks> | undefined;
}

/** `azurerm_network_watcher` is a "Network watcher": its icon and its box tell the provider. */
function titleOf({ kind, title, icon }: ArchitectureNode): string {
  if (kind !== "other" || !/^[a-z\d]+_\w+$/.test(title)) return title;
  const words = (
    icon?.startsWith("kind/") && !/^(aws|google|azurerm)_/.test(title)
      ? title
      : title.slice(title.indexOf("_") + 1)
  )
    .replaceAll("_", " ")
    .replace(
      /\b(iam|kms|vpc|vpn|ec2|s3|ssm|sns|sqs|ecs|eks|ecr|efs|rds|db|dns|api|ip|acl|sql|acm|ses|ebs|lb|nat|tls)\b/g,
      (word) => word.toUpperCase(),
    );
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function iconOf(box: Box): string | undefined {
  if (box.kind === "network") return box.icon;
  if (box.kind !== "subnet") return `place/${box.kind}`;
  return box.public === undefined
    ? "place/subnet"
    : box.public
      ? "place/public-subnet"
      : "place/private-subnet";
}

/** A long name such as `shop-prod-private-eu-west-1a` needn't repeat the network and the zone that are drawn around it. */
function shortNameOf({ kind, name, zone }: Box, network: string | undefined): string | undefined {
  if (kind !== "subnet" || name.length <= MAX_SUBNET_NAME) return undefined;
  const prefix = [network, network?.replace(/[-_]?(vpc|vnet|network)$/i, "")].find(
    (each) => each && name.startsWith(each) && /^[-_ ]/.test(name.slice(each.length)),
  );
  const rest = name.slice(prefix?.length ?? 0);
  return (
    (zone ? rest.replace(zone, "") : rest).replace(/^[-_ ]+|[-_ ]+$/g, "").replace(/([-_])\1/, "$1") ||
    undefined
  );
}

/** The calls that lead to an address, the outermost first. Their instances share a box, as they share stacks. */
function callsOf(address: string): string[] {
  const steps = address.match(/module\.[^.[]+(\[("(\\.|[^"\\])*"|[^\]]*)\])?\./gy) ?? [];
  return steps.map((step) => /^module\.([^.[]+)/.exec(step)?.[1] ?? "");
}

function inModules(
  elements: readonly (ContentNode & { readonly address: string | undefined })[],
): Omit<Content, "edges"> {
  const boxes = new Map<string, ContentBox>();
  const nodes = elements.map(({ address = "", ...node }) => {
    let parent: string | undefined;
    for (const name of callsOf(address)) {
      // A call that is not installed is a node, with the call's address as its id.
      const id = `${parent ? `${parent.slice(0, -1)}.` : ""}module.${name}/`;
      boxes.set(id, { id, parent, kind: "module", name, title: "Module", icon: "kind/module" });
      parent = id;
    }
    return { ...node, parent, spans: undefined };
  });
  return { boxes: [...boxes.values()], nodes };
}

export function architectureContent(
  architecture: Architecture,
  { byModule, marks }: ContentOptions = {},
): Content {
  const edges = architecture.flows.map(({ id, from, to, kind, label, uncertain }) => ({
    id,
    from,
    to,
    kind,
    label,
    dashed: uncertain,
    status: marks?.get(id)?.status,
  }));
  // Nodes without edges are placed in turn. In the order of the code, a new or renamed one moves none of the others.
  const nodes = architecture.nodes.toSorted((a, b) => (a.order ?? -1) - (b.order ?? -1));
  const boxesById = new Map<string | undefined, Box>(architecture.boxes.map((box) => [box.id, box]));
  const nodeOf = (node: ArchitectureNode): ContentNode => {
    const { id, parent, name, facts, icon, count, subnets } = node;
    if (id === INTERNET) return { id, name, icon: "place/internet", top: true, ...marks?.get(id) };
    return {
      id,
      parent,
      name,
      facts,
      icon,
      title: titleOf(node),
      count: count === 1 ? undefined : (count ?? "unknown"),
      spans:
        subnets.length > 1 && subnets.some((subnet) => boxesById.get(subnet)?.parent === parent)
          ? subnets
          : undefined,
      ...marks?.get(id),
    };
  };
  const boxOf = (box: Box): ContentBox => {
    const { id, parent, kind, name, title, facts, zone } = box;
    const shortName = shortNameOf(box, boxesById.get(parent)?.name);
    return {
      id,
      parent,
      kind,
      name,
      shortName,
      title,
      facts,
      zone,
      public: box.public,
      icon: iconOf(box),
      ...marks?.get(id),
    };
  };
  // The banner offers to get the modules that are not installed.
  const hasBanner = architecture.nodes.some(({ kind }) => kind === "module");
  if (byModule) {
    const ends = new Set(edges.map(({ to }) => to));
    const places = architecture.boxes.filter(({ id, instances }) => instances.length > 0 || ends.has(id));
    const elements = [
      ...places.map((box) => {
        const { kind: _kind, zone: _zone, public: _public, ...node } = boxOf(box);
        return { ...node, address: box.instances[0] };
      }),
      ...nodes.map((node) => ({ ...nodeOf(node), address: node.instances[0] })),
    ];
    return { ...inModules(elements), edges, hasBanner };
  }
  const occupied = new Set([...architecture.boxes, ...architecture.nodes].map(({ parent }) => parent));
  // An empty box says what it lists, or there would be no telling why it is there.
  const boxes = architecture.boxes.map((box) => {
    const { length } = box.parts;
    const isBare = !occupied.has(box.id) && box.instances.length === 0 && length > 0;
    return isBare
      ? { ...boxOf(box), facts: `${length} supporting ${length === 1 ? "block" : "blocks"}` }
      : boxOf(box);
  });
  return { boxes, nodes: nodes.map(nodeOf), edges, hasBanner };
}
