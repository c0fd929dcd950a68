import { parseExpression } from "../../hcl/parse";
import type { TypeSchema } from "../../schema/types";
import { memoize } from "../cache";
import { evaluate } from "../eval/evaluate";
import type { FileSystem } from "../eval/scope";
import { automaticFilesOf, variableFileOf } from "../eval/variable-files";
import { cleanPath } from "../functions/strings";
import { blocksOfKind, editedBlocks, memoizeByOutline } from "../outline";
import { layersOf } from "../overrides";
import { joinPath, relativePath } from "../paths";
import { schemaOfType, typeKindOf } from "../providers/lookup";
import { providerNameOf } from "../providers/requirements";
import type { Block, Module } from "../types";
import { type Input, string, type Value } from "../values/value";
import type { CellGraph } from "./cells";
import { sameItems } from "./equality";
import { assumedFor } from "./tracing";
import type {
  AttributeSource,
  DataSourceModel,
  Mocks,
  PreviewContext,
  PreviewInputs,
  RootValue,
} from "./types";

const NO_LAYERS: readonly Block[] = [];
const STAND_IN_ROOT = "/project";

const addressesOf = memoizeByOutline((module): readonly string[] => {
  const addresses: string[] = [];
  for (const { kind, address } of module.byAddress.values())
    if (kind === "resource" || kind === "data" || kind === "module") addresses.push(address);
  return addresses;
});

const outputsIn = blocksOfKind("output");

const outputsOf = memoize((module: Module): readonly string[] | undefined =>
  module.files.some(({ syntax }) => syntax.errors.length > 0)
    ? undefined
    : [...new Set(outputsIn(module).map(({ name }) => name))],
);

const rootValuesOf = memoize(
  ({ project, dir, environmentVariables = new Map(), variables = [] }: PreviewInputs) => {
    const values = new Map<string, RootValue>();
    for (const [name, text] of environmentVariables) values.set(name, { kind: "text", text });
    const automatic = automaticFilesOf(project.module(dir)).map((path) => ({ kind: "file", path }) as const);
    for (const given of [...automatic, ...variables]) {
      if (given.kind === "text") values.set(given.name, { kind: "text", text: given.text });
      else {
        for (const { name, value } of variableFileOf(project, given.path).assignments)
          values.set(name, { kind: "file", file: given.path, expression: value });
      }
    }
    return values;
  },
);

function sameFields<Fields extends object>(a: Fields | undefined, b: Fields | undefined): boolean {
  return a && b ? sameItems(Object.entries(a).flat(), Object.entries(b).flat()) : a === b;
}

/** Gives a preview its inputs through the cell graph, so that each cell depends on just the pieces that it read. */
export class TrackedContext implements PreviewContext {
  readonly files: FileSystem;

  constructor(
    readonly graph: CellGraph,
    public inputs: PreviewInputs,
  ) {
    const cwd = (): Value => this.cwd();
    this.files = {
      get cwd() {
        return cwd();
      },
      read: (path) => this.readFile(this.projectPath(path)),
      list: (dir, depth) => this.listFiles(this.projectPath(dir), depth),
    };
  }

  /** Tells whether anything that was read has changed. The inputs that are blocks are grouped by folder. */
  update(inputs: PreviewInputs): boolean {
    const before = this.inputs.project;
    this.inputs = inputs;
    return this.graph.update((dir) =>
      editedBlocks(before.module(dir), inputs.project.module(dir))?.map(({ address }) => address),
    );
  }

  layersAt(dir: string, address: string): readonly Block[] {
    const poll = (): readonly Block[] => {
      const module = this.inputs.project.module(dir);
      const block = module.byAddress.get(address);
      return block ? layersOf(module, block) : NO_LAYERS;
    };
    return this.graph.input(address, poll, sameItems, dir);
  }

  kindAt(dir: string, address: string): Block["kind"] | undefined {
    return this.graph.input(
      `kind ${address}`,
      () => this.inputs.project.module(dir).byAddress.get(address)?.kind,
      undefined,
      dir,
    );
  }

  addressesIn(dir: string): readonly string[] {
    return this.graph.input(
      `addresses ${dir}`,
      () => addressesOf(this.inputs.project.module(dir)),
      sameItems,
    );
  }

  outputsIn(dir: string): readonly string[] | undefined {
    return this.graph.input(`outputs ${dir}`, () => outputsOf(this.inputs.project.module(dir)), sameItems);
  }

  schemaOf(dir: string, block: Block): TypeSchema | undefined {
    const providerName = providerNameOf(this.inputs.project.module(dir), block);
    const kind = typeKindOf(block);
    if (providerName === undefined || !kind) return undefined;
    const wanted = { providerName, kind, type: block.type };
    return this.graph.input(`schema ${dir} ${providerName} ${kind} ${block.type}`, () => {
      const { project, schemas } = this.inputs;
      const lookup = schemaOfType(project, project.module(dir), wanted, schemas);
      return lookup.status === "ready" ? lookup.type : undefined;
    });
  }

  calleeOf(dir: string, address: string): ReturnType<PreviewContext["calleeOf"]> {
    const poll = (): ReturnType<PreviewContext["calleeOf"]> => {
      const { project } = this.inputs;
      const call = project.module(dir).byAddress.get(address);
      const called = call?.kind === "module" ? project.called(call) : undefined;
      if (!called) return { reason: "It is not a module call." };
      if (called.found) return { dir: called.module.dir };
      return { reason: called.needs ? `${called.reason} Run terraform init.` : called.reason };
    };
    return this.graph.input(`callee ${dir} ${address}`, poll, sameFields);
  }

  rootVariable(name: string): RootValue | undefined {
    return this.graph.input(`variable ${name}`, () => rootValuesOf(this.inputs).get(name), sameFields);
  }

  assumption({ name }: Input): Value | undefined {
    const text = this.graph.input(`assumption ${name}`, () => this.inputs.assumptions?.get(name));
    const expression = text === undefined ? undefined : parseExpression(text).expression;
    const value = expression && evaluate(expression).value;
    return value?.kind === "unknown" ? undefined : value;
  }

  mocks(): Mocks | undefined {
    return this.graph.input("mocks", () => this.inputs.mocks);
  }

  attributes(): AttributeSource | undefined {
    return this.graph.input("attributes", () => this.inputs.attributes);
  }

  dataSource(type: string): DataSourceModel | undefined {
    return this.graph.input(`data source ${type}`, () => this.inputs.dataSources?.get(type));
  }

  workspace(): Value {
    const poll = (): string | undefined =>
      this.inputs.workspace ?? (this.inputs.assumesWorkspace ? undefined : "default");
    const name = this.graph.input("workspace", poll);
    return name === undefined
      ? assumedFor(string("default"), { kind: "lookup", name: "terraform.workspace" })
      : string(name);
  }

  private root(): string | undefined {
    return this.graph.input("root", () => this.inputs.files?.root);
  }

  /** A project in the browser is in no folder, so one is made up for it. */
  private cwd(): Value {
    const root = this.root();
    const path = string(cleanPath(`${root ?? STAND_IN_ROOT}/${this.inputs.dir}`));
    const input: Input = { kind: "lookup", name: "path.cwd" };
    return root === undefined ? assumedFor(this.assumption(input) ?? path, input) : path;
  }

  /** Terraform runs in the root module's folder, so a relative path starts there even in a called module. */
  private projectPath(path: string): string {
    if (!path.startsWith("/")) return joinPath(this.inputs.dir, path);
    return joinPath("", relativePath(this.root() ?? STAND_IN_ROOT, cleanPath(path)));
  }

  private readFile(path: string): ReturnType<FileSystem["read"]> {
    // The text in the editor comes before what is on disk.
    const text = this.graph.input(`text ${path}`, () => this.inputs.project.files.get(path));
    if (text !== undefined) return new TextEncoder().encode(text);
    return this.graph.input(`file ${path}`, () => this.inputs.files?.read(path));
  }

  private listFiles(dir: string, depth: number): ReturnType<FileSystem["list"]> {
    return this.graph.input(`list ${depth} ${dir}`, () => this.inputs.files?.list(dir, depth), sameItems);
  }
}
