import { PORT_RULES, type PortRules } from "../../cloud/port-table";
import type { Path } from "../../hcl/ast";
import { attributeOf, blocksOf, valueAt } from "../../hcl/path";
import { knownList, knownValue } from "../../terraform/eval/preview";
import type { Block, ModuleInProject } from "../../terraform/types";

const UNKNOWN = "…";

/** Where each of a block's rules is, whether written as blocks or as a list of objects. */
function rulePaths(block: Block, { nested }: PortRules): Path[] {
  if (nested === undefined) return [[]];
  const list = attributeOf(block.body, nested)?.value;
  if (list) return list.kind === "tuple" ? list.items.map((_, index) => [nested, index]) : [[nested]];
  return blocksOf(block.body, nested).map(({ type }, index) =>
    type === "dynamic" ? [nested, index, "content", 0] : [nested, index],
  );
}

function portsOfRule(scope: ModuleInProject, block: Block, rules: PortRules, rule: Path): string[] {
  const text = (path: Path): string | undefined =>
    knownValue(scope.module, block, path, scope.project)?.toString().toLowerCase();
  for (const [name, wanted] of Object.entries(rules.only ?? {})) {
    if ((text([...rule, name]) ?? text([name]) ?? wanted) !== wanted) return [];
  }
  const protocol = text([...rule, rules.protocol]);
  if (protocol === "-1" || protocol === "all") return ["all"];
  if (protocol?.startsWith("icmp")) return ["ICMP"];
  const marked = (ports: string): string => (protocol === "udp" ? `${ports}/udp` : ports);
  if ("from" in rules.ports) {
    const [from, to] = [text([...rule, rules.ports.from]), text([...rule, rules.ports.to])];
    return from === undefined || to === undefined
      ? [UNKNOWN]
      : [marked(from === to ? from : `${from}-${to}`)];
  }
  const written = rules.ports.map((name) => [...rule, name]).filter((path) => valueAt(block.body, path));
  if (written.length === 0) return [protocol === undefined ? UNKNOWN : `all ${protocol}`];
  return written
    .flatMap((path) => knownList(scope.module, block, path, scope.project) ?? [text(path) ?? UNKNOWN])
    .map((ports) => (ports === UNKNOWN ? UNKNOWN : marked(ports === "*" ? "all" : String(ports))));
}

/** What a security group or a firewall lets in, by its own rules and those of its rule resources: "22, 443, 53/udp". */
export function openPorts(scope: ModuleInProject, blocks: readonly Block[]): string {
  const ports = new Set(
    blocks.flatMap((block) => {
      const rules = PORT_RULES.get(block.type);
      return rules ? rulePaths(block, rules).flatMap((rule) => portsOfRule(scope, block, rules, rule)) : [];
    }),
  );
  const unknown = ports.delete(UNKNOWN);
  if (ports.size === 0) return unknown ? "not known yet" : "none listed";
  const sorted = [...ports].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return [...sorted, ...(unknown ? [UNKNOWN] : [])].join(", ");
}
