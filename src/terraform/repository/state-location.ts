/** Where a backend keeps a state, so that a `terraform_remote_state` can be matched to the root that writes it. */
import { joinPath } from "../paths";

/** A backend's setting: null if it isn't set, and undefined if its value is unknown or sensitive. */
export type Settings = (...path: string[]) => string | null | undefined;

export interface StateLocation {
  readonly backend: string;
  /** What holds the states, such as a bucket, from the outside in. Undefined where that isn't known. */
  readonly container: readonly (string | undefined)[];
  /** The name of the default workspace's state in it. */
  readonly name: string | undefined;
  /** The text before and after another workspace's name, in the name of its state. */
  readonly aroundWorkspace: readonly [string, string] | undefined;
}

type Locate = (setting: Settings, dir: string) => Omit<StateLocation, "backend">;

/** A setting that may be left out has a default. One that may not can still come from `-backend-config`. */
function orDefault(value: string | null | undefined, fallback?: string): string | undefined {
  return value === null ? fallback : value;
}

function withoutOuterSlashes(path: string | undefined): string | undefined {
  return path?.replace(/^\/+|\/+$/g, "");
}

function isAbsolute(path: string): boolean {
  return /^([/\\]|[a-z]:)/i.test(path);
}

function localPath(dir: string, path: string | undefined): string | undefined {
  return path === undefined || isAbsolute(path) ? path : joinPath(dir, path.replaceAll("\\", "/"));
}

const local: Locate = (setting, dir) => {
  const workspaces = localPath(dir, orDefault(setting("workspace_dir"), "terraform.tfstate.d"));
  return {
    container: [],
    name: localPath(dir, orDefault(setting("path"), "terraform.tfstate")),
    aroundWorkspace: workspaces === undefined ? undefined : [`${workspaces}/`, "/terraform.tfstate"],
  };
};

const s3: Locate = (setting) => {
  const key = orDefault(setting("key"));
  const prefix = orDefault(setting("workspace_key_prefix"), "env:");
  return {
    container: [orDefault(setting("bucket"))],
    name: key,
    aroundWorkspace:
      key === undefined || prefix === undefined ? undefined : [prefix && `${prefix}/`, `/${key}`],
  };
};

const gcs: Locate = (setting) => {
  const prefix = withoutOuterSlashes(orDefault(setting("prefix"), ""));
  const folder = prefix && `${prefix}/`;
  return {
    container: [orDefault(setting("bucket"))],
    name: folder === undefined ? undefined : `${folder}default.tfstate`,
    aroundWorkspace: folder === undefined ? undefined : [folder, ".tfstate"],
  };
};

/** For a backend that names the state with one setting, and puts a workspace's name after it. */
function suffixed(container: readonly string[], key: string, separator: string): Locate {
  return (setting) => {
    const name = orDefault(setting(key));
    return {
      container: container.map((each) => orDefault(setting(each))),
      name,
      aroundWorkspace: name === undefined ? undefined : [name + separator, ""],
    };
  };
}

function prefixed(defaultPrefix: string): Locate {
  return (setting) => {
    const prefix = withoutOuterSlashes(orDefault(setting("prefix"), defaultPrefix));
    const key = orDefault(setting("key"), "terraform.tfstate");
    const isKnown = prefix !== undefined && key !== undefined;
    return {
      container: [orDefault(setting("bucket"))],
      name: isKnown ? joinPath(prefix, key) : undefined,
      aroundWorkspace: isKnown ? [prefix && `${prefix}/`, `/${key}`] : undefined,
    };
  };
}

const remote: Locate = (setting) => {
  const prefix = orDefault(setting("workspaces", "prefix"));
  return {
    container: [orDefault(setting("hostname"), "app.terraform.io"), orDefault(setting("organization"))],
    name: orDefault(setting("workspaces", "name")),
    aroundWorkspace: prefix === undefined ? undefined : [prefix, ""],
  };
};

const kubernetes: Locate = (setting) => {
  const suffix = orDefault(setting("secret_suffix"));
  return {
    container: [orDefault(setting("namespace"), "default")],
    name: suffix === undefined ? undefined : `tfstate-default-${suffix}`,
    aroundWorkspace: suffix === undefined ? undefined : ["tfstate-", `-${suffix}`],
  };
};

/** A URL's user, password and query may be secrets, and are left out. */
const http: Locate = (setting) => {
  const address = setting("address") ?? "";
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return { container: [], name: url && url.host + url.pathname, aroundWorkspace: undefined };
};

const BACKENDS: ReadonlyMap<string, Locate> = new Map([
  ["local", local],
  ["s3", s3],
  ["gcs", gcs],
  ["azurerm", suffixed(["storage_account_name", "container_name"], "key", "env:")],
  ["consul", suffixed([], "path", "-env:")],
  ["oss", prefixed("env:")],
  ["cos", prefixed("")],
  ["remote", remote],
  ["kubernetes", kubernetes],
  ["http", http],
]);

/** `dir` is the root module in which Terraform runs. A `cloud` block is read as the `remote` backend. */
export function stateLocation(backend: string, setting: Settings, dir: string): StateLocation {
  const found = BACKENDS.get(backend)?.(setting, dir);
  return { backend, container: [], name: undefined, aroundWorkspace: undefined, ...found };
}

/** The name of one workspace's state. In an unknown workspace, `*` stands for its name. */
export function stateName(location: StateLocation, workspace: string | undefined): string | undefined {
  if (workspace === "default" || !location.aroundWorkspace) return location.name;
  return location.aroundWorkspace.join(workspace ?? "*");
}

export interface StateMatch {
  /** Undefined for the default workspace. */
  readonly workspace: string | undefined;
  /** The names agree, but one side doesn't say which bucket or account it means. */
  readonly uncertain: boolean;
}

/** Whether a state that is read, by its location and name, is one that a root writes. */
export function matchState(
  written: StateLocation,
  read: StateLocation,
  name: string,
): StateMatch | undefined {
  if (written.backend !== read.backend) return undefined;
  const pairs = written.container.map((part, index) => [part, read.container[index]]);
  const known = pairs.filter((pair) => !pair.includes(undefined));
  if (known.some(([a, b]) => a !== b)) return undefined;
  const uncertain = known.length < pairs.length;
  if (name === written.name) return { workspace: undefined, uncertain };
  if (!written.aroundWorkspace) return undefined;
  const [before, after] = written.aroundWorkspace;
  const workspace = name.slice(before.length, Math.max(0, name.length - after.length));
  const isNamed = name.startsWith(before) && name.endsWith(after) && /^[^/]+$/.test(workspace);
  return isNamed ? { workspace, uncertain } : undefined;
}
