/** Reads a git repository through plumbing commands, which write nothing and run none of its hooks or filters. */
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import type { GitRef, GitRefs } from "../../io/git-protocol";
import { InputError } from "../../io/input-error";
import { MAX_PROJECT_BYTES } from "../../io/limits";
import { pathOf } from "../folder/program-path";
import { causeOf, errorCode } from "../folder/system-error";

const MAX_REFS = 500;

/** Inside a hook these name the repository relative to another folder. */
const LOCATING_VARIABLES = new Set(["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX"]);

/** A partial clone would otherwise fetch what it lacks, and a file system monitor is a program. */
const SETTINGS = ["-c", "protocol.allow=never", "-c", "core.fsmonitor=false", "--no-optional-locks"];

const REF_KINDS = { heads: "branch", remotes: "remote", tags: "tag" } as const;

interface Output {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

function git(folder: string, args: readonly string[], input = ""): Output {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATING_VARIABLES.has(name));
  const program = pathOf("git");
  if (!program) throw new InputError("git is not installed, or is not on PATH.");
  const { error, status, stdout, stderr } = spawnSync(program, [...SETTINGS, ...args], {
    cwd: folder,
    input,
    env: { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: "1", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" },
    maxBuffer: 2 * MAX_PROJECT_BYTES,
    windowsHide: true,
  });
  if (error && errorCode(error) !== "EPIPE") throw new InputError(`Can't run git: ${causeOf(error)}.`);
  return { ok: status === 0, stdout, stderr: stderr.toString().trim() };
}

function fieldsOf({ stdout }: Output, separator = "\0"): string[] {
  return stdout.toString().split(separator).slice(0, -1);
}

export interface TreeEntry {
  readonly kind: "file" | "link" | "submodule";
  readonly id: string;
  readonly repository: Repository;
}

export class Repository {
  /** `top` is the real path of its work tree. */
  private constructor(readonly top: string) {}

  /** The repository that holds a folder. */
  static at(folder: string): Repository | undefined {
    const output = git(folder, ["rev-parse", "--show-toplevel"]);
    if (output.ok) return new Repository(realpathSync(output.stdout.toString().replace(/\n$/, "")));
    if (/not a git repository|must be run in a work tree/.test(output.stderr)) return undefined;
    throw new InputError(`git can't read the repository: ${output.stderr}`);
  }

  findCommit(ref: string): string | undefined {
    if (ref === "" || ref.startsWith("-") || /[\0\n]/.test(ref)) return undefined;
    const resolve = (name: string): string | undefined => {
      const output = git(this.top, ["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
      return output.ok ? /^[\da-f]+$/.exec(output.stdout.toString().trim())?.[0] : undefined;
    };
    // A search such as `:/text` would take the suffix for part of its text.
    const object = ref.startsWith(":") ? resolve(ref) : ref;
    return object && resolve(`${object}^{commit}`);
  }

  commitOf(ref: string): string {
    const commit = this.findCommit(ref);
    if (commit) return commit;
    if (!this.findCommit("HEAD")) throw new InputError("The git repository has no commit yet.");
    const isShallow = git(this.top, ["rev-parse", "--is-shallow-repository"]).stdout.includes("true");
    const hint = this.findCommit(`origin/${ref}`)
      ? ` Did you mean origin/${ref}?`
      : isShallow
        ? " This is a shallow clone, so it may have to be fetched first."
        : "";
    throw new InputError(`The git repository has no branch, tag or commit ${JSON.stringify(ref)}.${hint}`);
  }

  refs(): GitRefs | null {
    const commit = this.findCommit("HEAD");
    if (!commit) return null;
    const format = "--format=%(refname) %(objectname) %(*objectname) %(HEAD)";
    const places = Object.keys(REF_KINDS).map((kind) => `refs/${kind}`);
    const listing = git(this.top, [
      "for-each-ref",
      "--sort=-creatordate",
      `--count=${MAX_REFS}`,
      format,
      ...places,
    ]);
    let branch: string | undefined;
    const refs = fieldsOf(listing, "\n").flatMap((line): GitRef[] => {
      const [full = "", id = "", peeled, marker] = line.split(" ");
      const [, kind, ...steps] = full.split("/");
      const name = steps.join("/");
      if (marker === "*") branch = name;
      return steps.at(-1) === "HEAD"
        ? []
        : [{ name, kind: REF_KINDS[kind as keyof typeof REF_KINDS], commit: peeled || id }];
    });
    return { head: { commit, branch }, refs };
  }

  /** Everything in a commit, by its path from the top. Undefined if the repository lacks that commit. */
  entriesOf(commit: string): Map<string, TreeEntry> | undefined {
    const output = git(this.top, ["ls-tree", "-r", "-z", "--full-tree", commit]);
    if (!output.ok) return undefined;
    return new Map(
      fieldsOf(output).map((line) => {
        const tab = line.indexOf("\t");
        const [mode, , id = ""] = line.slice(0, tab).split(" ");
        const kind = mode === "120000" ? "link" : mode === "160000" ? "submodule" : "file";
        return [line.slice(tab + 1), { kind, id, repository: this }];
      }),
    );
  }

  sizesOf(ids: readonly string[]): number[] {
    const output = git(this.top, ["cat-file", "--batch-check=%(objectsize)"], `${ids.join("\n")}\n`);
    const sizes = fieldsOf(output, "\n").map(Number);
    if (sizes.length === ids.length && sizes.every(Number.isInteger)) return sizes;
    throw new InputError(
      "This clone lacks some files of that commit. If it is a partial clone, fetch them first.",
    );
  }

  contentsOf(ids: readonly string[]): Buffer[] {
    const { stdout } = git(this.top, ["cat-file", "--batch=%(objectsize)"], `${ids.join("\n")}\n`);
    let at = 0;
    return ids.map(() => {
      const start = stdout.indexOf("\n", at) + 1;
      const size = Number(stdout.toString("latin1", at, start));
      at = start + size + 1;
      return stdout.subarray(start, start + size);
    });
  }

  /** Which of some paths git ignores. */
  ignored(paths: readonly string[]): Set<string> {
    if (paths.length === 0) return new Set();
    // `./` keeps a name that starts with a colon from being read as a pattern.
    const output = git(
      this.top,
      ["check-ignore", "-z", "--stdin"],
      paths.map((path) => `./${path}\0`).join(""),
    );
    return new Set(fieldsOf(output).map((path) => path.slice(2)));
  }

  /** Whether a file may have CRLF line ends on disk, though git stores LF. */
  convertsLineEnds(path: string): boolean {
    this.#autocrlf ??= /^(true|yes|on|1|input)$/im.test(
      git(this.top, ["config", "core.autocrlf"]).stdout.toString(),
    );
    if (this.#autocrlf) return true;
    const attributes = fieldsOf(git(this.top, ["check-attr", "-z", "text", "eol", "--", path]));
    return attributes.some((value, index) => index % 3 === 2 && value !== "unspecified" && value !== "unset");
  }

  #autocrlf: boolean | undefined;
}
