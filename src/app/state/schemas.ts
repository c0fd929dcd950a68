import { QueryClient } from "@tanstack/react-query";
import { create } from "zustand";
import { messageOf } from "../../io/input-error";
import type { NewBlock } from "../../edit/operations/add-block";
import { type Operation, type Outcome, refuse } from "../../edit/operations/types";
import { missingSchemas, missingSchemasUnder } from "../../terraform/providers/lookup";
import {
  fetchSchema,
  NO_SCHEMAS,
  requestKey,
  type SchemaRequest,
  type SchemaStore,
  withArrivals,
} from "../../schema/store";
import type { Project } from "../../terraform/types";
import { schemaSource } from "../schema-store/source";
import { checkedRootOf } from "./diagnostics";
import { run } from "./editing";
import { useStore } from "./store";

export const queryClient = new QueryClient({
  // Packs come from this machine, so being offline is no reason to wait.
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: Infinity, retry: 2, retryDelay: 400, networkMode: "always" },
  },
});

export interface SchemaStatus {
  /** Rounds of requests under way. */
  readonly loading: number;
  /** Why the open module's schemas didn't arrive. Nothing more is asked for until `retrySchemas`. */
  readonly failure: string | undefined;
}

export const useSchemaStatus = create<SchemaStatus>(() => ({ loading: 0, failure: undefined }));

/** Counts up when the set of providers changes, so that answers to older questions are dropped. */
let edition = 0;

/** Loads until `missing` asks for nothing more, and puts it all in the store. It rejects if a request fails. */
export async function ensureSchemas(
  missing: (schemas: SchemaStore) => readonly SchemaRequest[],
): Promise<void> {
  for (
    let requests = missing(useStore.getState().schemas);
    requests.length > 0;
    requests = missing(useStore.getState().schemas)
  ) {
    await loadRound(requests);
  }
}

async function loadRound(requests: readonly SchemaRequest[]): Promise<void> {
  const asked = edition;
  useSchemaStatus.setState(({ loading }) => ({ loading: loading + 1 }));
  const results = await Promise.allSettled(
    requests.map((request) =>
      queryClient.fetchQuery({
        queryKey: ["schema", requestKey(request)],
        queryFn: () => fetchSchema(schemaSource, request),
      }),
    ),
  );
  const arrivals = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  if (asked === edition && arrivals.length > 0)
    useStore.setState(({ schemas }) => ({ schemas: withArrivals(schemas, arrivals) }));
  useSchemaStatus.setState(({ loading }) => ({ loading: loading - 1 }));
  const failed = results.find((result) => result.status === "rejected");
  if (failed && asked === edition) throw failed.reason;
}

/** Loads the open module's schemas, whichever module that is by then. */
export function ensureModuleSchemas(): Promise<void> {
  return ensureSchemas((schemas) => {
    const { project, module } = useStore.getState();
    return missingSchemas(project, module, schemas);
  });
}

/** Loads what a root needs in some versions of the project. A comparison without them could show a secret. */
export async function withSchemasFor(dir: string, ...projects: readonly Project[]): Promise<SchemaStore> {
  await ensureSchemas((schemas) =>
    projects.flatMap((project) => missingSchemasUnder(project, project.module(dir), schemas)),
  );
  return useStore.getState().schemas;
}

/** The open module comes first, so that its forms don't wait for what only the checks need. */
function missingForChecks(schemas: SchemaStore): SchemaRequest[] {
  const state = useStore.getState();
  const own = missingSchemas(state.project, state.module, schemas);
  return own.length > 0 ? own : missingSchemasUnder(state.project, checkedRootOf(state), schemas);
}

let following = false;

function followModule(): void {
  if (following || useSchemaStatus.getState().failure !== undefined) return;
  following = true;
  ensureSchemas(missingForChecks)
    .catch((error: unknown) => useSchemaStatus.setState({ failure: messageOf(error) }))
    .finally(() => {
      following = false;
      if (missingForChecks(useStore.getState().schemas).length > 0) followModule();
    });
}

/** Keeps the schemas of the open module, its root and all that they call loaded from now on. */
export function startSchemaLoading(): void {
  useStore.subscribe((state, previous) => {
    if (
      state.project !== previous.project ||
      state.module !== previous.module ||
      state.trail !== previous.trail
    )
      followModule();
  });
  followModule();
}

export function retrySchemas(): void {
  useSchemaStatus.setState({ failure: undefined });
  followModule();
}

/** Starts over, after the user has loaded or removed a provider's schema. */
export function reloadSchemas(): void {
  edition++;
  void queryClient.resetQueries({ queryKey: ["schema"] });
  useStore.setState({ schemas: NO_SCHEMAS });
  retrySchemas();
}

/** The empty page can do without the code that writes blocks. */
async function loadAddition(spec: NewBlock): Promise<Operation> {
  const { addBlock, schemasForAdding } = await import("../../edit/operations/add-block");
  await ensureSchemas((schemas) => schemasForAdding(spec, schemas));
  return addBlock(spec);
}

let additions: Promise<unknown> = Promise.resolve();

/**
 * Adds a block, or runs what `extend` makes of that, once the schemas that say what the block needs are there.
 * Calls take effect in the order in which they were made.
 */
export function addWithSchemas(
  spec: NewBlock,
  extend = (addition: Operation): Operation => addition,
): Promise<Outcome> {
  const { opening } = useStore.getState();
  const loaded = loadAddition(spec).then(
    extend,
    (error: unknown): Operation =>
      () =>
        refuse(`Nothing was added, because the schema didn't load. ${messageOf(error)}`),
  );
  const outcome = additions.then(async () => {
    const ready = await loaded;
    return useStore.getState().opening === opening ? run(ready) : refuse("Another project was opened.");
  });
  additions = outcome.catch(() => undefined);
  return outcome;
}
