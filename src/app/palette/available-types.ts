import { useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { missingIndexes, type TypeEntry, typeEntries } from "../../ide/palette/entries";
import { chooseProvider } from "../../terraform/providers/choice";
import { requirementsOf } from "../../terraform/providers/requirements";
import type { ModuleInProject } from "../../terraform/types";
import { ensureSchemas } from "../state/schemas";
import { type State, useStore } from "../state/store";

function versionsInUse({ project, module, schemas: { catalog = [] } }: State): [string, string][] {
  return [...requirementsOf(module).keys()].flatMap((name) => {
    const { pack, fit } = chooseProvider(project, module, name, catalog);
    return pack && fit !== "borrowed" ? [[pack.source, pack.version]] : [];
  });
}

export const useServiceNames = create<Partial<typeof import("../../ide/palette/service-entries")>>(
  () => ({}),
);

/** The empty page does without them, until something is searched for or a folder is opened. */
export async function loadServiceNames(): Promise<void> {
  const { serviceEntries } = await import("../../ide/palette/service-entries");
  if (!useServiceNames.getState().serviceEntries) useServiceNames.setState({ serviceEntries });
}

let last: { readonly key: string; readonly types: readonly TypeEntry[] } | undefined;

/** The same list until a provider's names arrive or a version changes, so that edits don't redraw the palette. */
export function availableTypes(state: State): readonly TypeEntry[] {
  const { schemas } = state;
  const used = schemas.catalog ? versionsInUse(state) : [];
  const { serviceEntries } = useServiceNames.getState();
  const key = JSON.stringify([used, schemas.catalog, schemas.indexes.size, !serviceEntries]);
  if (last?.key !== key) {
    const types = typeEntries(schemas, new Map(used));
    last = { key, types: [...(serviceEntries?.(types) ?? []), ...types] };
  }
  return last.types;
}

let lastModule: { readonly key: string; readonly open: ModuleInProject } | undefined;

/** What the project's own modules are offered from. It too stays the same through edits, until a folder comes or goes. */
export function moduleToOffer({ project, module, opening }: State): ModuleInProject {
  const key = [opening, module.dir, ...project.dirs()].join("\n");
  if (lastModule?.key !== key) lastModule = { key, open: { project, module } };
  return lastModule.open;
}

/** Loads the names of types, with those of older versions once it is `searching`. It starts over when the set of providers changes. */
export function useTypeLoading(searching: boolean): {
  readonly loading: boolean;
  readonly failed: boolean;
  readonly retry: () => void;
} {
  const catalog = useStore((state) => state.schemas.catalog);
  const { isFetching, isError, refetch } = useQuery({
    queryKey: ["schema", "palette", catalog, searching],
    queryFn: () =>
      Promise.all([
        ensureSchemas((schemas) => missingIndexes(schemas, { newestOnly: !searching })),
        searching && loadServiceNames(),
      ]).then(() => true),
    retry: false,
    gcTime: 0,
  });
  return { loading: isFetching, failed: isError && !isFetching, retry: () => void refetch() };
}
