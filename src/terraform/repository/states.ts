/** The state that a root module writes, and those that it reads, with their settings worked out by the preview. */
import type { BlockSyntax, Body } from "../../hcl/ast";
import { blocksOf, followPath } from "../../hcl/path";
import { memoize } from "../cache";
import { callsIn, moduleTree } from "../module-tree";
import { blocksOfKind } from "../outline";
import { evaluateIn } from "../preview/read";
import type { ModuleInstance, ResourceInstance } from "../preview/types";
import type { Block, Module, Project } from "../types";
import { hasAssumed, hasSensitive } from "../values/marks";
import { isMapping, isSequence, type Value } from "../values/value";
import { type Settings, type StateLocation, stateLocation, stateName } from "./state-location";

const settingsIn = blocksOfKind("terraform");

/** The `backend` or `cloud` block that counts. */
export function backendOf(module: Module): BlockSyntax | undefined {
  return settingsIn(module)
    .toSorted((a, b) => Number(a.override) - Number(b.override))
    .flatMap(({ body }) => [...blocksOf(body, "backend"), ...blocksOf(body, "cloud")])
    .at(-1);
}

export function backendName(backend: BlockSyntax | undefined): string {
  return backend?.type === "cloud" ? "cloud" : (backend?.labels[0]?.value ?? "local");
}

function settingIn(value: Value | undefined, path: readonly string[]): ReturnType<Settings> {
  if (value === undefined || value.kind === "null") return null;
  if (value.marks?.sensitive) return undefined;
  const [first, ...rest] = path;
  if (first === undefined) return value.kind === "string" && !hasSensitive(value) ? value.value : undefined;
  // Older configurations write `config` and `workspaces` as blocks.
  if (isSequence(value)) return settingIn(value.items[0], path);
  return isMapping(value) ? settingIn(value.entries.get(first), rest) : undefined;
}

function backendSettings(root: ModuleInstance, body: Body | undefined): Settings {
  return (...path) => {
    const steps = path.flatMap((step, index) => (index < path.length - 1 ? [step, 0] : [step]));
    const found = body && followPath(body, steps);
    if (!found || found.rest.length > 0 || !("value" in found.place)) return null;
    return settingIn(evaluateIn(root, found.place.value), []);
  };
}

export function stateWrittenBy(root: ModuleInstance, module: Module): StateLocation {
  const backend = backendOf(module);
  const name = backendName(backend);
  return stateLocation(name === "cloud" ? "remote" : name, backendSettings(root, backend?.body), root.dir);
}

interface StateRead {
  readonly block: Block;
  readonly location: StateLocation;
  /** Undefined if the settings that name it are not known. */
  readonly name: string | undefined;
  /** Its settings rest on an assumption, or whether it exists is not known. */
  readonly uncertain: boolean;
}

const remoteStatesIn = memoize((module: Module) =>
  module.blocks.filter(
    (block) =>
      block.kind === "data" &&
      block.type === "terraform_remote_state" &&
      module.byAddress.get(block.address) === block,
  ),
);

function readOf(instance: ResourceInstance, dir: string): StateRead {
  const { block, values } = instance;
  const location = stateLocation(
    settingIn(values, ["backend"]) ?? "unknown",
    (...path) => settingIn(values, ["config", ...path]),
    dir,
  );
  const workspace = settingIn(values, ["workspace"]);
  return {
    block,
    location,
    name: stateName(location, workspace === null ? "default" : workspace),
    uncertain: hasAssumed(values) || Boolean(instance.placeholder) || instance.module.placeholder,
  };
}

/** Each `terraform_remote_state` of a root and of the modules that it calls. Other calls are not evaluated. */
export function statesReadBy(project: Project, root: ModuleInstance): StateRead[] {
  const leadsToRead = memoize((module: Module) =>
    moduleTree(project, module).some((each) => remoteStatesIn(each).length > 0),
  );
  const readsIn = (instance: ModuleInstance): StateRead[] => {
    const module = project.module(instance.dir);
    const own = remoteStatesIn(module).flatMap(({ address }) => instance.instancesOf(address));
    const below = callsIn(module).flatMap((call) => {
      const called = project.called(call);
      return called.found && leadsToRead(called.module) ? instance.modulesOf(call.address) : [];
    });
    return [...own.map((each) => readOf(each, root.dir)), ...below.flatMap(readsIn)];
  };
  return readsIn(root);
}
