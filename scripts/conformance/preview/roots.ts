// Finds the root modules in a repository, and the modules that each one calls.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, posix, relative, resolve } from "node:path";
import { stringValue } from "../../../src/hcl/literal";
import { attributeOf } from "../../../src/hcl/path";
import { fileKind, isSkippedFolder } from "../../../src/terraform/file-kinds";
import { isLocalSource } from "../../../src/terraform/module-calls";
import { callsIn } from "../../../src/terraform/module-tree";
import { openProject } from "../../../src/terraform/project";
import type { Module } from "../../../src/terraform/types";

export const HALVES = ["tuning", "held-out"] as const;
export type Half = (typeof HALVES)[number];

export interface Root {
  /** The repository's name and the folder within it. */
  readonly name: string;
  readonly dir: string;
}

/** A module at one place in a root's tree of calls. */
export interface Call {
  /** The names of the calls that lead to it, joined by dots, as in `modules.json`. The root's is `""`. */
  readonly key: string;
  readonly source: string;
  readonly constraint: string;
  /** Some call on the way has `count` or `for_each`. */
  readonly repeated: boolean;
  readonly module: Module;
  /** Where its files are now. */
  readonly dir: string;
  /** Where Terraform looks for them, counted from the root. */
  readonly installedDir: string;
}

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function halfOf(name: string): Half {
  return Number.parseInt(hashOf(name).slice(-1), 16) < 8 ? "tuning" : "held-out";
}

export function hasConfiguration(dir: string): boolean {
  return readdirSync(dir).some((name) => fileKind(name) === "configuration");
}

function moduleAt(dir: string): Module {
  const names = readdirSync(dir).filter(
    (name) => fileKind(name) === "configuration" && existsSync(join(dir, name)),
  );
  return openProject(new Map(names.map((name) => [name, readFileSync(join(dir, name), "utf8")]))).module("");
}

function foldersUnder(dir: string): string[] {
  const inner = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !isSkippedFolder(entry.name))
    .flatMap((entry) => foldersUnder(join(dir, entry.name)));
  return [dir, ...inner];
}

/**
 * The folders that are neither kept as modules nor called as one. They come in the order of their names' hashes,
 * so that the first few are a fair sample.
 */
export function rootsUnder(repository: string): Root[] {
  const top = resolve(repository);
  const dirs = foldersUnder(top).filter(hasConfiguration);
  const called = new Set(
    dirs.flatMap((dir) =>
      callsIn(moduleAt(dir)).map(({ body }) =>
        resolve(dir, stringValue(attributeOf(body, "source")?.value) ?? "?"),
      ),
    ),
  );
  return dirs
    .filter(
      (dir) => !called.has(dir) && !/(^|\/)(wrappers|modules(?!.*\/examples))(\/|$)/.test(relative(top, dir)),
    )
    .map((dir) => ({ name: join(basename(top), relative(top, dir)), dir }))
    .sort((a, b) => (hashOf(a.name) < hashOf(b.name) ? -1 : 1));
}

/** A registry module is published from a repository named `terraform-PROVIDER-NAME`. */
function checkoutOf(
  source: string,
  checkouts: readonly string[],
): { top: string; subdir: string } | undefined {
  const [, name, provider, subdir = ""] = /^[\w-]+\/([\w-]+)\/(\w+)(?:\/\/(.+))?$/.exec(source) ?? [];
  const top = checkouts.map((folder) => resolve(folder, `terraform-${provider}-${name}`)).find(existsSync);
  return top === undefined ? undefined : { top, subdir };
}

/** The root and every call below it, or why they can't all be found. `checkouts` are folders of repositories. */
export function callsUnder(root: string, checkouts: readonly string[]): Call[] | string {
  const calls: Call[] = [
    {
      key: "",
      source: "",
      constraint: "",
      repeated: false,
      module: moduleAt(root),
      dir: root,
      installedDir: ".",
    },
  ];
  for (const caller of calls) {
    for (const { name, body } of callsIn(caller.module)) {
      const key = caller.key === "" ? name : `${caller.key}.${name}`;
      const source = stringValue(attributeOf(body, "source")?.value) ?? "";
      const checkout = checkoutOf(source, checkouts);
      const dir = checkout ? join(checkout.top, checkout.subdir) : join(caller.dir, source);
      if (!(checkout || isLocalSource(source)) || !existsSync(dir))
        return `No checkout of a module: ${source}`;
      if (key.split(".").length > 10) return "A module calls itself";
      calls.push({
        key,
        source,
        constraint: stringValue(attributeOf(body, "version")?.value) ?? "",
        repeated: caller.repeated || ["count", "for_each"].some((meta) => attributeOf(body, meta)),
        module: moduleAt(dir),
        dir,
        installedDir: checkout
          ? posix.join(".terraform/modules", key, checkout.subdir)
          : posix.join(caller.installedDir, source),
      });
    }
  }
  return calls;
}
