import { elementsOf } from "../../cloud/networks";
import { PORT_RULES, type PortRules } from "../../cloud/port-table";
import type { ResourceInstance } from "../../terraform/preview/types";
import { isMapping, type Mapping, type Value } from "../../terraform/values/value";
import { plainText } from "./card-values";

const UNKNOWN = "…";

function given(values: Mapping, name: string): Value | undefined {
  const value = values.entries.get(name);
  return value?.kind === "null" ? undefined : value;
}

function portsOfRule(resource: Mapping, rule: Value, rules: PortRules): string[] {
  if (!isMapping(rule) || rule.marks?.sensitive) return [UNKNOWN];
  const text = (name: string, values = rule): string | undefined =>
    plainText(given(values, name))?.toLowerCase();
  for (const [name, wanted] of Object.entries(rules.only ?? {})) {
    if ((text(name) ?? text(name, resource) ?? wanted) !== wanted) return [];
  }
  const protocol = text(rules.protocol);
  if (protocol === "-1" || protocol === "all") return ["all"];
  if (protocol?.startsWith("icmp")) return ["ICMP"];
  const marked = (ports: string): string => (protocol === "udp" ? `${ports}/udp` : ports);
  if ("from" in rules.ports) {
    const [from, to] = [text(rules.ports.from), text(rules.ports.to)];
    return from === undefined || to === undefined
      ? [UNKNOWN]
      : [marked(from === to ? from : `${from}-${to}`)];
  }
  const written = rules.ports.flatMap((name) => visibleElements(given(rule, name))).map(plainText);
  if (written.length === 0) return [protocol === undefined ? UNKNOWN : `all ${protocol}`];
  return written.map((ports) => (ports === undefined ? UNKNOWN : marked(ports === "*" ? "all" : ports)));
}

/** A sensitive list is not taken apart, since its elements would lose the mark. */
function visibleElements(value: Value | undefined): readonly Value[] {
  return value?.marks?.sensitive ? [value] : elementsOf(value);
}

function portsOf({ block, values }: ResourceInstance): string[] {
  const rules = PORT_RULES.get(block.type);
  if (!rules) return [];
  const all = rules.nested === undefined ? [values] : visibleElements(given(values, rules.nested));
  return all.flatMap((rule) => portsOfRule(values, rule, rules));
}

/** What a security group or a firewall lets in, by its own rules and those of its rule resources: "22, 443, 53/udp". */
export function openPorts(instances: readonly ResourceInstance[]): string {
  const ports = new Set(instances.flatMap(portsOf));
  const unknown = ports.delete(UNKNOWN);
  if (ports.size === 0) return unknown ? "not known yet" : "none listed";
  const sorted = [...ports].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return [...sorted, ...(unknown ? [UNKNOWN] : [])].join(", ");
}
