const SUBNETS = 4;
const MACHINES = 8;
/** A network, its subnets and machines, and the 13 shared resources of `networkOf`. */
export const RESOURCES_PER_NETWORK = 1 + SUBNETS * (1 + MACHINES) + 13;

function resource(type: string, name: string, settings: Readonly<Record<string, string | number>>): string {
  const width = Math.max(...Object.keys(settings).map((key) => key.length));
  const lines = Object.entries(settings).map(([key, value]) => `  ${key.padEnd(width)} = ${value}\n`);
  return `resource "${type}" "${name}" {\n${lines.join("")}}\n`;
}

function times(count: number, make: (index: number) => string | string[]): string[] {
  return Array.from({ length: count }, (_, index) => make(index)).flat();
}

function networkOf(network: number): string[] {
  const vpc_id = `aws_vpc.network_${network}.id`;
  const machine = (subnet: number, index: number): string =>
    resource("aws_instance", `web_${network}_${subnet}_${index}`, {
      ami: '"ami-0123456789abcdef0"',
      instance_type: '"t3.micro"',
      subnet_id: `aws_subnet.zone_${network}_${subnet}.id`,
      vpc_security_group_ids: `[aws_security_group.web_${network}_${subnet}.id]`,
      key_name: `aws_key_pair.team_${network}_${index % 2 === 0 ? subnet : (subnet + 1) % SUBNETS}.key_name`,
    });
  return [
    resource("aws_vpc", `network_${network}`, { cidr_block: `"10.${network % 256}.0.0/16"` }),
    resource("aws_kms_key", `network_${network}`, { deletion_window_in_days: 7 }),
    ...times(SUBNETS, (subnet) => [
      resource("aws_subnet", `zone_${network}_${subnet}`, {
        vpc_id,
        cidr_block: `"10.${network % 256}.${subnet}.0/24"`,
      }),
      resource("aws_security_group", `web_${network}_${subnet}`, {
        name: `"web-${network}-${subnet}"`,
        vpc_id,
      }),
      resource("aws_key_pair", `team_${network}_${subnet}`, {
        key_name: `"team-${network}-${subnet}"`,
        public_key: "var.public_key",
      }),
      resource("aws_sqs_queue", `jobs_${network}_${subnet}`, {
        name: `"jobs-${network}-${subnet}"`,
        kms_master_key_id: `aws_kms_key.network_${Math.max(0, network - (subnet % 2))}.id`,
      }),
      ...times(MACHINES, (index) => machine(subnet, index)),
    ]),
  ];
}

/** One file of valid AWS resources, in networks of 50. None is auxiliary, so each is a card or a box. */
export function generatedProject(resources: number): Record<string, string> {
  const header = 'variable "public_key" {\n  type = string\n}\n';
  return { "main.tf": [header, ...times(resources / RESOURCES_PER_NETWORK, networkOf)].join("\n") };
}
