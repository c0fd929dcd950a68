import type { Expression, Path } from "../../hcl/ast";
import type { SchemaStore } from "../../schema/store";
import type { TypeSchema } from "../../schema/types";
import type { Binding } from "../eval/scope";
import type { ArgumentSchema } from "../language/types";
import type { Block, Project } from "../types";
import type { Fault, Mismatch } from "../values/fault";
import type { Input, Mapping, Marks, Value } from "../values/value";
import type { Formula } from "./cells";

/** A value for a root variable, as `-var-file` or `-var` gives it. */
export type VariableArgument =
  /** The path is one of the project's files. */
  | { readonly kind: "file"; readonly path: string }
  | { readonly kind: "text"; readonly name: string; readonly text: string };

/** The project's files that are not Terraform's own. Paths are the project's, and may start with `../`. */
export interface ProjectFiles {
  /** The absolute path of the project's root, with forward slashes, if it has one. */
  readonly root: string | undefined;
  /** Undefined for a file that can't be looked at, or not yet. The same content must be the same object. */
  read(path: string): Uint8Array | "missing" | undefined;
  /** The files below a folder, down to a depth, by their paths from it. */
  list(dir: string, depth: number): readonly string[] | undefined;
}

export interface DataSourceRequest {
  /** Its configured arguments. */
  readonly values: Mapping;
  /** An argument of its provider configuration, if that sets it. */
  readonly providerArgument: (name: string) => Value | undefined;
}

/** How a data source's attributes are worked out without its provider. */
export interface DataSourceModel {
  /** The values only stand in for those of a real cloud. */
  readonly assumed: boolean;
  readonly read: (request: DataSourceRequest) => Readonly<Record<string, Value | undefined>>;
}

/** Everything that a preview is worked out from. */
export interface PreviewInputs {
  readonly project: Project;
  /** The folder of the root module. */
  readonly dir: string;
  readonly schemas: SchemaStore;
  /** `TF_VAR_` settings, by variable name. They give way to everything else. */
  readonly environmentVariables?: ReadonlyMap<string, string> | undefined;
  /** Weakest first. They come after `terraform.tfvars` and `*.auto.tfvars`. */
  readonly variables?: readonly VariableArgument[] | undefined;
  readonly workspace?: string | undefined;
  /** Without a `workspace`, "default" is only an assumption. Checks ask for this, as many roots are never run in it. */
  readonly assumesWorkspace?: boolean | undefined;
  /** HCL expressions, by the name of the `Input` that each stands for. */
  readonly assumptions?: ReadonlyMap<string, string> | undefined;
  readonly mocks?: Mocks | undefined;
  readonly files?: ProjectFiles | undefined;
  /** By data source type. */
  readonly dataSources?: ReadonlyMap<string, DataSourceModel> | undefined;
  readonly attributes?: AttributeSource | undefined;
}

/** A reference to an attribute of one instance, or to an output of a module that is not installed. */
export interface AttributeRequest {
  readonly module: ModuleInstance;
  readonly block: Block;
  readonly schema: TypeSchema | undefined;
  /** The instance's full address. */
  readonly address: string;
  /** Undefined for the whole instance, whose attributes can't be listed. */
  readonly attribute: string | undefined;
  /** What the preview has for it by itself. */
  readonly value: Value;
  readonly configured: boolean;
}

/** Has the last word on what references read: a state, or the forecast of a change. */
export interface AttributeSource {
  /** Unknown values get fingerprints. A preview that has them can't be updated, only made afresh. */
  readonly fingerprints: boolean;
  /** The code has been applied, so `timestamp()` and its like have their values, though we don't know them. */
  readonly applied?: boolean;
  read(request: AttributeRequest): Value;
}

export interface Mocks {
  /** From `mock_data`, by type. */
  readonly defaults: ReadonlyMap<string, Mapping>;
  /** From `override_data`, by address. */
  readonly overrides: ReadonlyMap<string, Mapping>;
}

/** What `count.index` and `each` stand for in one instance. */
export interface Iteration {
  /** Undefined for a block that doesn't repeat, and for a placeholder. */
  readonly key: string | number | undefined;
  readonly each?: Value | undefined;
  /** What the keys of a `for_each` rest on. A map's values may rest on more. */
  readonly keyMarks?: Marks | undefined;
  /** It stands for instances whose keys are not known. */
  readonly placeholder?: boolean | undefined;
}

/** Which instances a block has. `marks` are those of the value that decided it. */
export type Expansion = { readonly marks?: Marks | undefined } & (
  | { readonly kind: "single" }
  /** OpenTofu's `enabled = false`. */
  | { readonly kind: "disabled" }
  | { readonly kind: "count"; readonly length: number }
  | { readonly kind: "for_each"; readonly elements: ReadonlyMap<string, Value> }
  | {
      readonly kind: "unknown";
      readonly argument: "count" | "for_each" | "enabled";
      /** A sentence that says what would settle it. */
      readonly reason: string;
      /** It is not merely unknown: a plan would fail on it. */
      readonly invalid?: boolean | undefined;
      /** The unknown value that decides it. */
      readonly value?: Value | undefined;
    }
);

/** The value of one argument, as it is written in a block. */
export interface ArgumentValue {
  /** The block whose text holds it, which may be an override. */
  readonly holder: Block;
  /** Its place in that text. Inside a `dynamic` block, one path has a value for each element. */
  readonly path: Path;
  readonly schema: ArgumentSchema | undefined;
  /** Converted to the schema's type. With a problem, it is unknown. */
  readonly value: Value;
  readonly problem?: EvaluationProblem | undefined;
}

type EvaluationProblem =
  /** `read` has the value of each reference that was followed. The message may quote any of them. */
  | {
      readonly kind: "fault";
      readonly fault: Fault;
      readonly sensitive: boolean;
      readonly read: ReadonlyMap<string, Value>;
    }
  | { readonly kind: "mismatch"; readonly mismatch: Mismatch; readonly given: Value }
  | { readonly kind: "too-costly" };

export interface Evaluated {
  readonly value: Value;
  readonly problem?: EvaluationProblem | undefined;
}

/** An instance of a resource or a data source. The object stays the same while its block's values do. */
export interface ResourceInstance extends Iteration {
  /** Terraform's: `module.net.aws_subnet.private["a"]`. A placeholder's key is written `[*]`. */
  readonly address: string;
  readonly module: ModuleInstance;
  readonly block: Block;
  readonly schema: TypeSchema | undefined;
  /** The arguments and nested blocks that the configuration gives, in the shape that a plan has them. */
  readonly values: Mapping;
  readonly arguments: readonly ArgumentValue[];
  /** For a list of nested blocks in `values` that a `dynamic` one leaves unknown: those that it surely has. */
  readonly sureBlocks?: ReadonlyMap<Value, readonly Value[]> | undefined;
}

export interface ProviderConfiguration {
  /** `provider.aws.west`, after the address of the module that holds it. */
  readonly address: string;
  readonly module: ModuleInstance;
  /** Undefined for a default configuration that is not written. */
  readonly block: Block | undefined;
}

export interface ModuleCall extends Iteration {
  readonly parent: ModuleInstance;
  /** The address of the `module` block, in the parent. */
  readonly address: string;
}

/** Evaluates expressions in one module instance. It is made afresh for each computation. */
export interface Evaluator {
  evaluate(expression: Expression, iteration?: Iteration, bindings?: Binding): Evaluated;
}

/**
 * The root module, or one instance of a call. Every method works its answer out on demand, and gives
 * the same object until an edit changes it. Addresses are the module's own: `aws_vpc.a`.
 */
export interface ModuleInstance {
  /** `""` for the root, else `module.a["x"].module.b`. */
  readonly address: string;
  readonly dir: string;
  readonly call: ModuleCall | undefined;
  /** It, or an instance that it is in, stands for instances whose keys are not known. */
  readonly placeholder: boolean;
  readonly context: PreviewContext;
  /** A block and its overrides, weakest first. It is empty if there is no such block. */
  layersAt(address: string): readonly Block[];
  expansionOf(address: string): Expansion;
  /** An unknown expansion gives one placeholder. */
  instancesOf(address: string): readonly ResourceInstance[];
  /** The instances of a `module` block: none if the module is not installed. */
  modulesOf(address: string): readonly ModuleInstance[];
  /** One instance of a `module` block. The placeholder is there even for a call that has no instances. */
  moduleAt(address: string, iteration: Iteration): ModuleInstance | undefined;
  /** The value of a variable, a local or an output. */
  valueOf(address: string): Evaluated;
  /** Pass `shared` when the same expressions will be evaluated for several instances. */
  evaluator(shared?: boolean): Evaluator;
  /** Keeps something that is derived from the preview, for as long as the block at an address lasts. */
  cached<Result>(address: string, name: string, formula: Formula<Result>): Result;
  /** Drops what `cached` keeps, when it rests on something outside the preview that has changed. */
  forget(address: string, name: string): void;
}

/** A preview's inputs, piece by piece. What reads a piece is computed again when that piece changes. */
export interface PreviewContext {
  /** All of them at once. Reading this is not tracked, so it is only for making another preview like this one. */
  readonly inputs: PreviewInputs;
  /** The addresses of the blocks in a module that can have instances. */
  addressesIn(dir: string): readonly string[];
  schemaOf(dir: string, block: Block): TypeSchema | undefined;
  /** The folder that a `module` block calls, or the reason why that can't be read. */
  calleeOf(dir: string, address: string): { readonly dir: string } | { readonly reason: string };
  /** Undefined when a syntax error may be hiding some. */
  outputsIn(dir: string): readonly string[] | undefined;
  rootVariable(name: string): RootValue | undefined;
  assumption(input: Input): Value | undefined;
  mocks(): Mocks | undefined;
  attributes(): AttributeSource | undefined;
  dataSource(type: string): DataSourceModel | undefined;
}

/** What is given for a root variable. Text is read according to the variable's type. */
export type RootValue =
  | { readonly kind: "file"; readonly file: string; readonly expression: Expression }
  | { readonly kind: "text"; readonly text: string };
