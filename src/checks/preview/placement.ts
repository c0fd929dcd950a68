/** Puts a finding about an instance where the user can change the value that causes it. */
import { followPath } from "../../hcl/path";
import { variableFileOf } from "../../terraform/eval/variable-files";
import { locatePath } from "../../terraform/locate";
import { isJsonFile } from "../../terraform/module-files";
import { rootOf } from "../../terraform/preview/addresses";
import type { ModuleInstance } from "../../terraform/preview/types";
import type { Project } from "../../terraform/types";
import { deepMarks } from "../../terraform/values/marks";
import type { Source } from "../../terraform/values/value";
import type { Diagnostic } from "../diagnostics/diagnostic";
import { diagnosticOf } from "../diagnostics/finding";
import type { InstanceFinding } from "./instance-finding";

type Place = Pick<Diagnostic, "file" | "span" | "blockId" | "path">;

export interface PlacedFinding {
  /** On the block that has the fault. */
  readonly atUse: Diagnostic;
  /** Where the value comes from, if that is a better place to change it. */
  readonly atSource: Diagnostic | undefined;
}

/** A value that is computed from one root variable alone counts as written where that variable is set. */
function sourceOf({ module, finding: { value } }: InstanceFinding): Source | undefined {
  if (!value || value.source?.kind === "variable-file") return value?.source;
  const [origin, other] = deepMarks(value)?.origins ?? [];
  const variable =
    origin?.kind === "variable" && !other ? rootOf(module).valueOf(origin.address).value : undefined;
  return variable?.source?.kind === "variable-file" ? variable.source : value.source;
}

function inVariableFile(
  project: Project,
  { file, path }: Extract<Source, { kind: "variable-file" }>,
): Place | undefined {
  const assignment = variableFileOf(project, file).assignments.findLast(({ name }) => name === path[0]);
  if (!assignment) return undefined;
  const attribute = { kind: "attribute", ...assignment, ...assignment.span } as const;
  const { place } = followPath({ ...assignment.span, items: [attribute] }, path);
  const { start, end } = "value" in place && !isJsonFile(file) ? place.value : assignment.span;
  return { file, span: { start, end }, path };
}

/** The innermost call on the way to an installed module that is written in a file of the user's own. */
function ownCall(project: Project, { call }: ModuleInstance): Place | undefined {
  if (!call) return undefined;
  const caller = project.module(call.parent.dir);
  const block = caller.byAddress.get(call.address);
  if (caller.readOnly || !block) return ownCall(project, call.parent);
  return { ...locatePath(caller, block, []), blockId: block.id, path: [] };
}

function betterPlace(project: Project, found: InstanceFinding): Place | undefined {
  const { module, block, finding } = found;
  const source = sourceOf(found);
  if (source?.kind === "variable-file") return inVariableFile(project, source);
  const holder = source?.kind === "block" ? project.module(source.dir) : undefined;
  const written = source?.kind === "block" ? holder?.byId.get(source.blockId) : undefined;
  if (source?.kind !== "block" || !holder || !written || holder.readOnly)
    return project.module(module.dir).readOnly ? ownCall(project, module) : undefined;
  // A local or a default of the same module is one click from its use, and may suit its other uses.
  const isRepeated = found.address.endsWith("]");
  const isElsewhere = source.dir !== module.dir || (isRepeated && source.path.length > 1);
  if (!isElsewhere || (written === block && source.path[0] === finding.path[0])) return undefined;
  return { ...locatePath(holder, written, source.path), blockId: written.id, path: source.path };
}

export function placeFinding(project: Project, found: InstanceFinding): PlacedFinding {
  const { module, block, address, finding } = found;
  const instance = address === block.address ? "" : `in ${address}, `;
  const note = finding.note ?? `This is ${instance}with the present inputs.`;
  const atUse = diagnosticOf(project.module(module.dir), block, {
    ...finding,
    stage: "warning",
    note: note || undefined,
  });
  const place = betterPlace(project, found);
  const { severity, code, summary } = atUse;
  const detail = `${finding.detail} The value reaches ${address}.`;
  return { atUse, atSource: place && { severity, code, summary, detail, ...place } };
}
