/** Instance addresses in pieces, so that moves can rewrite them. */
import type { Expression } from "../../hcl/ast";
import { literalValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { traversalOf } from "../../hcl/walk";
import { memoize } from "../cache";
import { keyText } from "../preview/addresses";
import type { ModuleInstance, ResourceInstance } from "../preview/types";
import type { Block, Module, Project } from "../types";
import { compareText } from "../values/value";
import type { Step } from "./types";

export function addressText(steps: readonly Step[]): string {
  return steps.map((step) => step.address + keyText(step)).join(".");
}

/** Without the last key: the block in one instance of its module. */
export function blockText(steps: readonly Step[]): string {
  return addressText(steps.map((step, i) => (i < steps.length - 1 ? step : keyless(step))));
}

/** Without any key: the block in every instance of its module. */
export function configText(steps: readonly Step[]): string {
  return steps.map(({ address }) => address).join(".");
}

export function keyless({ address }: Step): Step {
  return { address, key: undefined };
}

export const moduleSteps = memoize(({ call }: ModuleInstance): readonly Step[] =>
  call
    ? [...moduleSteps(call.parent), { address: call.address, key: call.key, placeholder: call.placeholder }]
    : [],
);

export function stepsOf({ module, block, key, placeholder }: ResourceInstance): Step[] {
  return [...moduleSteps(module), { address: block.address, key, placeholder }];
}

export function isPlaceholder(steps: readonly Step[]): boolean {
  return steps.some(({ placeholder }) => placeholder);
}

function literalKey(expression: Expression): Step["key"] {
  const key = literalValue(expression);
  return typeof key === "string" || typeof key === "number" ? key : undefined;
}

/** Undefined for what is no address of a module or a resource, or has a key that `keyOf` can't give. */
export function stepsIn(expression: Expression, keyOf = literalKey): Step[] | undefined {
  const { root, steps: traversal } = traversalOf(expression);
  if (root.kind !== "variable") return undefined;
  const steps: Step[] = [];
  let names = root.name === "resource" ? [] : [root.name];
  for (const part of traversal) {
    if (part.kind === "member") {
      names.push(part.name);
      if (names.length < (names[0] === "data" ? 3 : 2)) continue;
      steps.push({ address: names.join("."), key: undefined });
      names = [];
      continue;
    }
    const last = steps.pop();
    const key = part.kind === "index" ? keyOf(part.key) : undefined;
    if (!last || key === undefined || names.length > 0) return undefined;
    steps.push({ address: last.address, key });
  }
  return names.length === 0 && steps.length > 0 ? steps : undefined;
}

export function parseSteps(address: string): Step[] | undefined {
  const { expression } = parseExpression(address);
  return expression && stepsIn(expression);
}

/** The modules along an address, the root first, as far as the code has them. */
export function modulesAlong(project: Project, dir: string, steps: readonly Step[]): Module[] {
  const modules = [project.module(dir)];
  for (const { address } of steps) {
    const call = modules.at(-1)?.byAddress.get(address);
    const called = call?.kind === "module" ? project.called(call) : undefined;
    if (!called?.found) break;
    modules.push(called.module);
  }
  return modules;
}

/** The block that an address names, whatever its keys, and its module. */
export function blockAt(
  project: Project,
  dir: string,
  steps: readonly Step[],
): { module: Module; block: Block } | undefined {
  const module = modulesAlong(project, dir, steps)[steps.length - 1];
  const block = module?.byAddress.get(steps.at(-1)?.address ?? "");
  return module && block && { module, block };
}

/** As Terraform orders a plan: a module's own resources before those of its calls, and numbered keys by value. */
export function compareSteps(a: readonly Step[], b: readonly Step[]): number {
  for (let i = 0; i < a.length; i++) {
    const first = a[i] as Step;
    const second = b[i];
    if (!second) return 1;
    if (first === second) continue;
    const { key } = first;
    const order =
      first.address !== second.address
        ? Number(first.address.startsWith("module.")) - Number(second.address.startsWith("module.")) ||
          compareText(first.address, second.address)
        : typeof key === "number" && typeof second.key === "number"
          ? key - second.key
          : compareText(String(key ?? ""), String(second.key ?? ""));
    if (order !== 0) return order;
  }
  return a.length - b.length;
}
