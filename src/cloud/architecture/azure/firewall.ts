/** Traffic that an Azure Firewall takes from the internet and passes on, by its NAT rules. */
import { cidrContains } from "../../../schema/ip";
import type { Value } from "../../../terraform/values/value";
import { type Host, passBetween, rangeOf } from "../model/firewall";
import type { Item, Items } from "../model/items";
import { allOf, CERTAIN, follow, type Reached, read, textOf, UNCERTAIN, valuesIn } from "../model/paths";
import { type Ports, portsOf } from "../model/ports";
import { addressRangesOf, clientsIn, endOf, type ItemFlow, networkOf } from "../model/services";
import { AZURE, PATHS } from "./table";

/** An address that no machine has for itself may be given to any of those in its subnet. */
function machinesAt(address: Value, firewall: Item, items: Items): Reached[] {
  const named = items.namedBy(address).flatMap((item) => endOf(item) ?? []);
  const text = textOf(address) ?? "";
  const range = rangeOf(text);
  if (named.length > 0 || !range) return named.map((item) => ({ ...CERTAIN, item }));
  const fixed = (item: Item): (string | undefined)[] =>
    read(item, PATHS.linux_virtual_machine.privateAddress).map(({ value }) => textOf(value));
  const near = (clientsIn(items).get(networkOf(firewall)) ?? []).filter((item) =>
    addressRangesOf(item).some((subnet) => cidrContains(subnet, range)),
  );
  const exact = near.filter((item) => fixed(item).includes(text));
  return exact.length > 0
    ? exact.map((item) => ({ ...CERTAIN, item }))
    : near.filter((item) => fixed(item).length === 0).map((item) => ({ ...UNCERTAIN, item }));
}

export function translatedTraffic(items: Items, hostOf: (item: Item) => Host | undefined): ItemFlow[] {
  const firewalls = items.all.filter(({ cloud, type }) => cloud === AZURE && type === "firewall");
  return firewalls.flatMap((firewall) =>
    read(firewall, [PATHS.firewall.natRules, PATHS.firewall.policyNatRules]).flatMap((rule): ItemFlow[] => {
      const texts = (name: string): (string | undefined)[] => valuesIn(rule.value, name).map(textOf);
      const portsAt = (name: string): Ports =>
        texts("protocols").flatMap((protocol) => portsOf(protocol, texts(name)));
      const sources = texts("source_addresses");
      const isOpen = sources.some((source) => source === "*" || source === "0.0.0.0/0");
      const inward: ItemFlow = {
        ...allOf(rule, !isOpen && sources.includes(undefined) ? UNCERTAIN : CERTAIN),
        kind: "traffic",
        from: "internet",
        to: [firewall],
        ports: portsAt("destination_ports"),
        restricted: !isOpen,
      };
      const onward = valuesIn(rule.value, "translated_address")
        .flatMap((address) => machinesAt(address, firewall, items))
        .flatMap((machine): ItemFlow[] => {
          const [from, to, ports] = [hostOf(firewall), hostOf(machine.item), portsAt("translated_port")];
          const passage = from && to ? passBetween(from, to, ports) : { ...CERTAIN, ports };
          if (!passage) return [];
          const ends = { from: [firewall], to: [machine.item] };
          return [{ ...allOf(rule, machine, passage), ...ends, kind: "traffic", ports: passage.ports }];
        });
      return follow(firewall, PATHS.firewall.addresses).length > 0 ? [inward, ...onward] : onward;
    }),
  );
}
