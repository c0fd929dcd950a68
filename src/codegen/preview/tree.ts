/** A preview as text: a tree by module, with counts. */
import { pushTo } from "../../terraform/cache";
import { keyText } from "../../terraform/preview/addresses";
import { assumedForExistence, contentsOf, type Unexpanded } from "../../terraform/preview/contents";
import type { ModuleInstance, ResourceInstance } from "../../terraform/preview/types";
import type { Block } from "../../terraform/types";
import { counted, listed } from "../../terraform/wording";

interface Branch {
  readonly label: string;
  readonly resources: number;
  readonly children: readonly Branch[];
}

/** Past this many, the instances of a call are listed no further. */
const MAX_LISTED = 20;

function linesOf(branches: readonly Branch[]): string[] {
  return branches.flatMap(({ label, children }, index) => {
    const [first, rest] = index === branches.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return [first + label, ...linesOf(children).map((line) => rest + line)];
  });
}

function total(branches: readonly Branch[]): number {
  return branches.reduce((sum, { resources }) => sum + resources, 0);
}

function blockBranch(block: Block, instances: readonly ResourceInstance[]): Branch {
  const keys = instances.flatMap(({ key }) => (typeof key === "string" ? [JSON.stringify(key)] : []));
  const count = instances[0]?.key === undefined ? "" : ` ×${instances.length}`;
  const label = `${block.address}${count}${keys.length > 0 ? `  ${listed(keys, 4)}` : ""}`;
  return { label, resources: instances.length, children: [] };
}

export function previewTree(root: ModuleInstance): string {
  const { modules, instances, unexpanded } = contentsOf(root);
  const managed = instances.filter(({ block }) => block.kind === "resource");
  const [byBlock, byCall] = [new Map<string, ResourceInstance[]>(), new Map<string, ModuleInstance[]>()];
  const keyOf = (module: ModuleInstance, address: string): string => `${module.address} ${address}`;
  for (const instance of managed) pushTo(byBlock, keyOf(instance.module, instance.block.address), instance);
  for (const module of modules)
    if (module.call && !module.placeholder)
      pushTo(byCall, keyOf(module.call.parent, module.call.address), module);
  const stopped = new Map<string, Unexpanded>(
    unexpanded.map((each) => [keyOf(each.module, each.block.address), each]),
  );

  const moduleBranch = (module: ModuleInstance, address: string): Branch => {
    const children = branchesOf(module);
    const label = `${address}${module.call ? keyText(module.call) : ""}  (${counted(total(children), "resource")})`;
    return { label, resources: total(children), children };
  };
  const branchesOf = (module: ModuleInstance): Branch[] =>
    module.context.addressesIn(module.dir).flatMap((address) => {
      const key = keyOf(module, address);
      const [own, reason] = [byBlock.get(key), stopped.get(key)?.reason];
      const called = (byCall.get(key) ?? []).map((child) => moduleBranch(child, address));
      const rest = called.splice(MAX_LISTED);
      const more = `… and ${counted(rest.length, "more instance")}  (${counted(total(rest), "resource")})`;
      return [
        ...(own?.[0] ? [blockBranch(own[0].block, own)] : called),
        ...(rest.length > 0 ? [{ label: more, resources: total(rest), children: [] }] : []),
        ...(reason ? [{ label: `${address} ×?  ${reason}`, resources: 0, children: [] }] : []),
      ];
    });

  const assumed = new Set(managed.flatMap(assumedForExistence).map(({ name }) => name));
  const called = modules.filter(({ call, placeholder }) => call && !placeholder).length;
  const summary = [
    `${counted(managed.length, "resource")}${called > 0 ? `, with ${counted(called, "module instance")}` : ""}.`,
    instances.length > managed.length &&
      `It reads ${counted(instances.length - managed.length, "data source")}.`,
    unexpanded.length > 0 && `Not counted: ${counted(unexpanded.length, "block")} marked ×?.`,
    assumed.size > 0 &&
      `The count rests on assumed values for ${listed([...assumed])}; set them with --mock.`,
  ];
  return [...linesOf(branchesOf(root)), "", summary.filter(Boolean).join(" ")].join("\n").trimStart();
}
