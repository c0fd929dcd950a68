// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work alone
// in a fresh clone. It runs before anything is installed, so it may use only Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

const INSTALLED = "node_modules/.package-lock.json";
const BUILT = ["dist/app/index.html", "dist/cli/main.cjs"];
const SOURCES = [
  "src",
  "public",
  "scripts",
  "templates",
  "index.html",
  "package.json",
  "vite.config.ts",
  "vite.cli.config.ts",
  INSTALLED,
];

/** When a file, or anything in a folder, last changed; 0 if it is missing. */
function changedAt(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats || path.endsWith(".test.ts")) return 0;
  if (!stats.isDirectory()) return stats.mtimeMs;
  const children = readdirSync(join(root, path)).map((name) => changedAt(join(path, name)));
  return Math.max(stats.mtimeMs, ...children);
}

/** Goes by versions and not by dates, since installing starts by deleting what is there. */
function isInstalled() {
  if (!existsSync(join(root, INSTALLED))) return false;
  const packagesOf = (path) => JSON.parse(readFileSync(join(root, path), "utf8")).packages;
  const installed = packagesOf(INSTALLED);
  return Object.entries(packagesOf("package-lock.json")).every(
    ([path, wanted]) =>
      path === "" || wanted.optional || wanted.devOptional || installed[path]?.version === wanted.version,
  );
}

function npm(...args) {
  // Progress goes to stderr, which leaves stdout to the command that follows.
  const options = { cwd: root, stdio: ["ignore", 2, 2], shell: process.platform === "win32" };
  const { status, error } = spawnSync("npm", args, options);
  if (status === 0) return;
  console.error(`\`npm ${args.join(" ")}\` failed${error ? `: ${error.message}` : "."}`);
  process.exit(1);
}

if (!isInstalled()) npm("ci", "--include=dev");
if (Math.min(...BUILT.map(changedAt)) < Math.max(...SOURCES.map(changedAt))) npm("run", "build");
