/** Places to get modules from that are all on this machine: git repositories, and a registry on loopback. */
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { programPath } from "../../scripts/toolchain/install";
import type { Program } from "../../scripts/toolchain/releases";
import { OFFLINE_ENV } from "../../scripts/toolchain/terraform";
import { temporaryFolder } from "./folder";

type Files = Record<string, string>;
type OnEnd = (cleanUp: () => void) => void;

export function zipOf(files: Files): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
}

/** A repository with one commit, tagged `v1`. Gives its address as a module's source. */
export function gitRepository(files: Files, onEnd: OnEnd): string {
  const cwd = temporaryFolder(files, onEnd);
  const settings = [
    "user.name=Test",
    "user.email=test@example.test",
    "commit.gpgsign=false",
    "tag.gpgsign=false",
  ];
  for (const command of ["init -q", "add .", "commit -qm Module", "tag v1"])
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...command.split(" ")], { cwd });
  return `git::${pathToFileURL(cwd).href}`;
}

/** Serves modules, given by address and version, in place of the public registries to whatever runs with `env`. */
export async function startRegistry(
  modules: Record<string, Record<string, Files>>,
  onEnd: OnEnd,
  program: Program = "terraform",
) {
  const state = { requests: 0, isStalled: false };
  const server = createServer((request, response) => {
    state.requests++;
    const [, address = "", version = "", rest] =
      /^\/(.+?\/.+?\/.+?)\/(?:([\d.]+)\/)?([\w.]+)(?:\?.*)?$/.exec(request.url ?? "") ?? [];
    const versions = modules[address];
    if (!versions) response.writeHead(404).end();
    else if (rest === "versions") {
      const listed = Object.keys(versions).map((each) => ({ version: each }));
      response
        .writeHead(200, { "Content-Type": "application/json" })
        .end(JSON.stringify({ modules: [{ versions: listed }] }));
    } else if (rest === "download") response.writeHead(204, { "X-Terraform-Get": "./module.zip" }).end();
    else if (!state.isStalled) response.end(zipOf(versions[version] ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onEnd(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const hosts = ["registry.terraform.io", "registry.opentofu.org"].map(
    (host) => `host "${host}" {\n  services = {\n    "modules.v1" = "${url}"\n  }\n}\n`,
  );
  const env = {
    ...OFFLINE_ENV,
    TF_CLI_CONFIG_FILE: join(temporaryFolder({ "cli.tfrc": hosts.join("") }, onEnd), "cli.tfrc"),
    PATH: dirname(await programPath(program)) + delimiter + process.env.PATH,
    // Anything meant for another host would end here too, and be refused.
    HTTPS_PROXY: url,
    HTTP_PROXY: url,
    NO_PROXY: "127.0.0.1",
    GIT_ALLOW_PROTOCOL: "file",
  };
  return Object.assign(state, { env });
}
