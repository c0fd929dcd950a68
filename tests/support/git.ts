import { execFileSync } from "node:child_process";
import { devNull } from "node:os";

/** Runs git without the user's own settings. */
export function git(dir: string, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...args], {
    cwd: dir,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

/** Commits everything in a folder, which becomes a repository on the branch `main` if it is none. */
export function commitAll(dir: string, message = "Commit"): string {
  git(dir, "init", "--quiet", "--initial-branch=main");
  git(dir, "add", "--all");
  git(dir, "commit", "--quiet", "--allow-empty", "--message", message);
  return git(dir, "rev-parse", "HEAD");
}
