/** Flows that a service's own settings show: it is given another's key, or the address to connect to. */
import { referencedBy } from "../../terraform/preview/tracing";
import { passBetween } from "./model/firewall";
import type { Item, Link } from "./model/items";
import { allOf, CERTAIN, type Evidence, evidenceOf, UNCERTAIN } from "./model/paths";
import { UNKNOWN_PORTS } from "./model/ports";
import { type ItemFlow, listeningPorts } from "./model/services";
import type { HostOf } from "./traffic";

/** Arguments that the user's code reads. */
const SETTING =
  /(^|[._])(env|environment|variables|settings|connection_string|user_?data|custom_data|metadata|container_(definitions|properties)|secrets?|default_arguments|connection_properties)([._]|$)/;
/** Arguments that mount a file system, by its id. */
const MOUNT = /^(file_system_config|volume\.efs_volume_configuration)\./;
/** Attributes that let whoever has them in, with no role. */
const KEY = /(access|primary|secondary|master|shared|admin)_key$|connection_strings?$|^admin_password$/;
const ADDRESS =
  /(^|_)(address|endpoint|fqdn|domain_name|host|hostname|dns|dns_name|ip|connection_name|url|uri|bootstrap_brokers(_\w+)?)$/;

/** Queues, buckets and the like have addresses too, but it is a grant that leads to them. */
const takesConnections = ({ service }: Item): boolean =>
  !!(service && (service.store || service.client || service.ports || service.defaultPorts || service.public));

/** Undefined where a firewall, or the lack of a way in, stops the connection. */
function connection(from: Item, to: Item, hostOf: HostOf): (Evidence & Pick<ItemFlow, "ports">) | undefined {
  const [sender, target, ports] = [hostOf(from), hostOf(to), listeningPorts(to)];
  if (!target || to.service?.closed) return { ...CERTAIN, ports };
  // A task or a job gets its network only when it is run.
  if (!from.service) return { ...UNCERTAIN, ports };
  // Which public address it comes from is not known.
  if (!sender) return target.exposure && { ...UNCERTAIN, ports };
  const passage = passBetween(sender, target, ports ?? UNKNOWN_PORTS);
  if (passage && (sender.network ?? target.network) === (target.network ?? sender.network))
    return { ...passage, ports: ports && passage.ports };
  return target.exposure && { ...UNCERTAIN, ports };
}

/** `link` is of `from` or of one of its parts, and leads to `to` or one of its parts. */
export function flowOfSetting(link: Link, from: Item, to: Item, hostOf: HostOf): ItemFlow | undefined {
  if (!from.cloud || !to.service || !link.value) return undefined;
  const attributes = referencedBy(link.value).flatMap(({ address, attribute }) =>
    address === link.to.address ? (attribute ?? []) : [],
  );
  const ends = { from: [from], to: [to], fallback: true };
  const stated = allOf({ causes: [link.from], uncertain: link.uncertain }, evidenceOf(from), evidenceOf(to));
  const key = attributes.find((attribute) => KEY.test(attribute));
  if (key && !to.service.store)
    return { ...stated, ...ends, kind: "access", level: /read_?only/.test(key) ? "read" : "write" };
  const names = key ?? attributes.some((attribute) => ADDRESS.test(attribute));
  const connects =
    MOUNT.test(link.argument) || (names && SETTING.test(link.argument) && takesConnections(to));
  const way = connects ? connection(from, to, hostOf) : undefined;
  return way && { ...allOf(stated, way), ...ends, kind: "traffic", ports: way.ports };
}
