import type { Block } from "../terraform/types";

/** How a type states the rules that let traffic in. */
export interface PortRules {
  /** The nested blocks that are its rules; without this, the resource is itself one rule. */
  readonly nested?: string;
  readonly protocol: string;
  /** Two arguments that give a range, or else arguments that hold ports and ranges as text. */
  readonly ports: { readonly from: string; readonly to: string } | readonly string[];
  /** Arguments, of the rule or of its resource, that must have these values if they are set. */
  readonly only?: Readonly<Record<string, string>>;
}

const AWS = { protocol: "protocol", ports: { from: "from_port", to: "to_port" } };
const AZURE = {
  protocol: "protocol",
  ports: ["destination_port_range", "destination_port_ranges"],
  only: { direction: "inbound", access: "allow" },
};

export const PORT_RULES: ReadonlyMap<string, PortRules> = new Map<string, PortRules>([
  ["aws_security_group", { ...AWS, nested: "ingress" }],
  ["aws_default_security_group", { ...AWS, nested: "ingress" }],
  ["aws_security_group_rule", { ...AWS, only: { type: "ingress" } }],
  ["aws_vpc_security_group_ingress_rule", { ...AWS, protocol: "ip_protocol" }],
  [
    "google_compute_firewall",
    { nested: "allow", protocol: "protocol", ports: ["ports"], only: { direction: "ingress" } },
  ],
  ["azurerm_network_security_group", { ...AZURE, nested: "security_rule" }],
  ["azurerm_network_security_rule", AZURE],
]);

/** True for a security group or a firewall. */
export function hasPorts(block: Block): boolean {
  return block.kind === "resource" && PORT_RULES.get(block.type)?.nested !== undefined;
}
