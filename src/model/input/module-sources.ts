const LOCAL_SOURCE = /source"?\s*[=:]\s*"(\.\.?(?:[/\\][^"]*)?)"/g;

/** The `./` and `../` sources of a file's module calls. */
export function localModuleSources(text: string): string[] {
  return [...text.matchAll(LOCAL_SOURCE)].map((match) => match[1] ?? "");
}

/** The folders of the modules that `terraform init` fetched, relative to the module that was initialised. */
export function fetchedModuleDirs(manifest: string): string[] {
  try {
    const { Modules } = JSON.parse(manifest) as { Modules: { Dir: string }[] };
    const dirs = Modules.map(({ Dir }) => Dir.replaceAll("\\", "/"));
    return dirs.filter((dir) => dir.startsWith(".terraform/modules/") && !dir.split("/").includes(".."));
  } catch {
    // Without a manifest that makes sense, the calls say that their modules are not at hand.
    return [];
  }
}
