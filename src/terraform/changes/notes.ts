/** What a forecast can't take into account, said so that "No changes" doesn't mislead. */
import type { Body } from "../../hcl/ast";
import { literalValue } from "../../hcl/literal";
import { blocksOf } from "../../hcl/path";
import { moduleTree } from "../module-tree";
import { blocksOfKind } from "../outline";
import { joinPath } from "../paths";
import type { PreviewInputs } from "../preview/types";

const settingsIn = blocksOfKind("terraform");

/** The settings of a backend that say which state it uses, and not how it is reached. */
const LOCATING =
  /^(bucket|key|prefix|path|address|container_name|storage_account_name|organization|name|workspace_key_prefix)$/;

export function syntaxNote({ project, dir }: PreviewInputs, side: "before" | "after"): string[] {
  const broken = moduleTree(project, project.module(dir))
    .flatMap(({ files }) => files)
    .find(({ syntax }) => syntax.errors.length > 0);
  return broken
    ? [
        `${broken.path} has a syntax error ${side} the change, so the block that holds it may be missing here.`,
      ]
    : [];
}

function locationIn({ items }: Body): string[] {
  return items.flatMap((item) => {
    if (item.kind === "block") return locationIn(item.body);
    return LOCATING.test(item.name) ? `${item.name}=${JSON.stringify(literalValue(item.value))}` : [];
  });
}

function backendOf({ project, dir }: PreviewInputs): string {
  const backends = settingsIn(project.module(dir)).flatMap(({ body }) => [
    ...blocksOf(body, "backend"),
    ...blocksOf(body, "cloud"),
  ]);
  return backends.map(({ labels, body }) => `${labels[0]?.value} ${locationIn(body).sort().join()}`).join();
}

function lockedVersions({ project, dir }: PreviewInputs): Map<string, string> {
  const text = project.files.get(joinPath(dir, ".terraform.lock.hcl")) ?? "";
  const entries = text.matchAll(/provider "[^"/]+\/([^"]+)" \{\s*version\s*= "([^"]+)"/g);
  return new Map(Array.from(entries, ([, source = "", version = ""]) => [source, version]));
}

export function settingsNotes(before: PreviewInputs, after: PreviewInputs): string[] {
  const locked = lockedVersions(before);
  const upgrades = [...lockedVersions(after)].flatMap(([source, version]) => {
    const old = locked.get(source) ?? version;
    return old === version
      ? []
      : `The provider ${source} goes from ${old} to ${version}. Only a real plan can show what that changes.`;
  });
  const isMoved =
    [before, after].every(({ project, dir }) => project.module(dir).files.length > 0) &&
    backendOf(before) !== backendOf(after);
  return [
    ...upgrades,
    ...(isMoved
      ? ["The backend changes. Unless the state is moved with it, everything is created again."]
      : []),
  ];
}
