// Chooses the real providers with which a root is planned.
import { mkdir, readdir, readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { packsOnDisk } from "../../../src/cli/schemas";
import type { RawProvider, RawSchemas } from "../../../src/schema/raw";
import { packKey } from "../../../src/schema/store";
import type { PackId } from "../../../src/schema/types";
import { moduleTree } from "../../../src/terraform/module-tree";
import { chooseProvider } from "../../../src/terraform/providers/choice";
import { providerNameOf, requirementsOf } from "../../../src/terraform/providers/requirements";
import type { Block, Module, Project } from "../../../src/terraform/types";
import { cached } from "../../toolchain/cache";
import { providerDir } from "../../toolchain/install";
import { providerSchemaFile } from "../../toolchain/terraform";

export interface Provider {
  /** Its local name in the root, or else in the first module that needs it. */
  readonly name: string;
  readonly source: string;
  /** The folder that holds its program. */
  readonly dir: string;
  readonly schema: RawProvider;
}

const schemas = new Map<string, RawProvider>();

async function schemaOf(release: PackId): Promise<RawProvider> {
  const known = schemas.get(packKey(release));
  if (known) return known;
  const file = JSON.parse(await readFile(await providerSchemaFile(release), "utf8")) as RawSchemas;
  const schema = Object.values(file.provider_schemas ?? {})[0] ?? {};
  schemas.set(packKey(release), schema);
  return schema;
}

/** conda-forge has no google-beta, so google's program runs under that name. */
async function programDir(source: string, release: PackId): Promise<string> {
  const dir = await providerDir(release);
  if (source === release.source) return dir;
  const name = `terraform-provider-${source.split("/")[1]}`;
  return cached(join("preview", "providers", `${name}-${release.version}`), async (path) => {
    await mkdir(path);
    await symlink(join(dir, (await readdir(dir))[0] ?? ""), join(path, name));
  });
}

/** For each provider, the release nearest to what the root asks for; or the reason why there is none. */
export async function providersFor(project: Project): Promise<Provider[] | string> {
  const catalog = await packsOnDisk().catalog();
  const providers = new Map<string, Provider>();
  for (const module of moduleTree(project, project.module(""))) {
    for (const { name, source } of requirementsOf(module).values()) {
      if (name === "terraform" || providers.has(source)) continue;
      const release = chooseProvider(project, module, name, catalog).pack;
      if (!release) return `No release of a provider: ${source}`;
      providers.set(source, {
        name,
        source,
        dir: await programDir(source, release),
        schema: await schemaOf(release),
      });
    }
  }
  return [...providers.values()];
}

export function providerOf(
  module: Module,
  block: Block,
  providers: readonly Provider[],
): Provider | undefined {
  const source = requirementsOf(module).get(providerNameOf(module, block) ?? "")?.source;
  return providers.find((provider) => provider.source === source);
}
