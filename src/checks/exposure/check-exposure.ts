/** Exposures as warnings, each where the user can change its cause. */
import { groupBy } from "../../cloud/architecture/model/group-by";
import { exposuresOf, IGNORE_MARKER, ignores } from "../../cloud/exposure/exposures";
import type { Exposure } from "../../cloud/exposure/types";
import type { Path, Span } from "../../hcl/ast";
import { followPath, valueAt } from "../../hcl/path";
import { headerSpan, locatePath } from "../../terraform/locate";
import { dirOf } from "../../terraform/paths";
import type { Contents } from "../../terraform/preview/contents";
import type { Block, Project } from "../../terraform/types";
import type { Value } from "../../terraform/values/value";
import type { Diagnostic } from "../diagnostics/diagnostic";
import { fixesOf, fixOfFile, type FixSpec } from "../diagnostics/fixes";
import { placeFinding } from "../preview/placement";
import { policyEdit } from "./policy-edits";
import { fixAt, isLiteral, findUse, type ValueRemedy } from "./value-edits";

/** A place in a block, and the edit there that ends the exposure. */
interface Cause {
  readonly block: Block;
  readonly path: Path;
  readonly span?: Span | undefined;
  readonly value?: Value | undefined;
  readonly fix?: FixSpec | undefined;
  /** The same expression gives other values too, so only the value's source can be changed. */
  readonly isShared?: boolean;
}

function causeOf({ holder: { block, instance }, remedy }: Exposure): Cause {
  switch (remedy?.kind) {
    case undefined:
      return { block, path: [] };
    case "delete-block":
      return { block, path: [], fix: remedy };
    case "principal":
    case "action":
      return { block, path: [], ...policyEdit(block, remedy) };
    case "value": {
      const { value, argument } = remedy;
      if (!value) return { block, path: [argument], fix: fixAt([argument], remedy) };
      const use = instance && findUse(instance, remedy, value);
      if (!use) return { block, path: [], value, isShared: true };
      const { path, gives } = use;
      const fix = gives === "more" ? undefined : fixAt(path, remedy, gives === "list");
      return { block: use.argument.holder, path, value, fix, isShared: !fix };
    }
  }
}

/** A local or a default that the shared expression takes the value from. */
function writtenPlace(
  project: Project,
  { source }: Value,
): Pick<Diagnostic, "file" | "span" | "blockId" | "path"> | undefined {
  if (source?.kind !== "block") return undefined;
  const module = project.module(source.dir);
  const block = module.readOnly ? undefined : module.byId.get(source.blockId);
  return block && { ...locatePath(module, block, source.path), blockId: block.id, path: source.path };
}

function fixAtSource(
  project: Project,
  { file, span, path = [] }: Diagnostic,
  block: Block | undefined,
  remedy: ValueRemedy,
): FixSpec[] {
  if (remedy.withBlock) return [];
  if (block) return isLiteral(valueAt(block.body, path)) ? [fixAt(path, remedy)] : [];
  const was = project.files.get(file)?.slice(span.start, span.end) ?? "";
  const isPlain = /^("[^"]*"|true|false)$/.test(was) && remedy.to !== "";
  return isPlain ? [{ kind: "replace-in-file", title: remedy.title, file, span, was, text: remedy.to }] : [];
}

export interface ExposureWarning {
  readonly listed: Diagnostic;
  /** On the block that the value reaches. It is `listed` itself unless that stands elsewhere. */
  readonly atUse: Diagnostic;
  /** The addresses of that block's instances in called modules that have it. */
  readonly inCalls: readonly string[];
}

function warningOf(project: Project, exposure: Exposure): Omit<ExposureWarning, "inCalls"> | undefined {
  const {
    code,
    summary,
    detail,
    remedy,
    holder: { module, address },
  } = exposure;
  const { block, path, value, fix, isShared, ...cause } = causeOf(exposure);
  const ignore: FixSpec = { kind: "comment", title: "Mark as intended", text: `${IGNORE_MARKER} ${code}` };
  const { place } = followPath(block.body, path);
  const span = cause.span ?? ("value" in place ? place.value : headerSpan(block));
  const finding = {
    stage: "warning",
    code,
    summary,
    detail,
    note: "",
    span,
    path,
    value,
    fixes: [...(fix ? [fix] : []), ignore],
  } as const;
  const { atUse, atSource } = placeFinding(project, { module, block, address, finding });
  const written = isShared && value ? writtenPlace(project, value) : undefined;
  const elsewhere = atSource ?? (written && { ...atUse, ...written });
  if (!elsewhere) return { listed: atUse, atUse };
  const source = project.module(dirOf(elsewhere.file)).byId.get(elsewhere.blockId ?? "");
  if (source && ignores(source, code)) return undefined;
  const specs = remedy?.kind === "value" ? fixAtSource(project, elsewhere, source, remedy) : [];
  const fixes = source
    ? fixesOf(source, source.kind === "local" ? specs : [...specs, ignore])
    : specs.flatMap((spec) => ("file" in spec ? fixOfFile(spec) : []));
  return { listed: { ...elsewhere, detail, fixes }, atUse };
}

/** One for each place and code: the instances that one rule exposes share a warning. */
export function checkExposure(project: Project, contents: Contents): ExposureWarning[] {
  const placed = exposuresOf(contents).flatMap((exposure) => {
    const warning = warningOf(project, exposure);
    return warning ? [{ ...warning, exposure }] : [];
  });
  const groups = groupBy(placed, ({ listed: { code, span, file } }) => `${code} ${span.start} ${file}`);
  return [...groups.values()].flatMap(([first, ...rest]): ExposureWarning[] => {
    if (!first) return [];
    const exposures = [first, ...rest].map(({ exposure }) => exposure);
    const more = new Set(exposures.map(({ address }) => address)).size - 1;
    const { detail } = first.listed;
    const listed = {
      ...first.listed,
      detail: more > 0 ? `${detail} The same holds for ${more} more.` : detail,
    };
    const inCalls = exposures.flatMap(({ holder }) => (holder.module.call ? holder.address : []));
    return [
      { listed, atUse: first.atUse === first.listed ? listed : first.atUse, inCalls: [...new Set(inCalls)] },
    ];
  });
}
