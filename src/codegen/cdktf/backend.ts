import { stringValue } from "../../hcl/literal";
import { quote } from "../../hcl/print";
import { joinPath } from "../../terraform/paths";
import { type Argument, argumentOf, type BodyEntry, type Nested, nestedOf, textOf, without } from "./entries";
import { bodyJson } from "./json-body";
import { BOOLEAN, libraryStruct, NUMBER, STRING, STRINGS, type Struct } from "./shapes";
import type { Stack } from "./stack";
import { library, object, type Statement, string, type TsNode, UNDEFINED } from "./syntax";
import { sourceOf } from "./templates";
import {
  constructStatements,
  overrideStatement,
  joinBodies,
  propertyOnly,
  type TypedBody,
  typedBody,
} from "./typed-body";

/** The settings that each class has in both targets. Any other is an override. */
const CLASSES: ReadonlyMap<string, readonly [string, Struct]> = new Map([
  [
    "s3",
    [
      "S3Backend",
      libraryStruct(
        [
          `bucket! key! region acl profile endpoint kms_key_id dynamodb_table role_arn external_id session_name workspace_key_prefix`,
          STRING,
        ],
        [
          "encrypt use_path_style skip_credentials_validation skip_region_validation skip_metadata_api_check",
          BOOLEAN,
        ],
        ["allowed_account_ids shared_credentials_files", STRINGS],
        ["max_retries", NUMBER],
      ),
    ],
  ],
  [
    "gcs",
    [
      "GcsBackend",
      libraryStruct(["bucket! prefix credentials impersonate_service_account kms_encryption_key", STRING]),
    ],
  ],
  [
    "azurerm",
    [
      "AzurermBackend",
      libraryStruct(
        [
          `storage_account_name! container_name! key! resource_group_name environment subscription_id tenant_id client_id`,
          STRING,
        ],
        ["snapshot use_msi use_oidc use_azuread_auth", BOOLEAN],
      ),
    ],
  ],
  [
    "http",
    [
      "HttpBackend",
      libraryStruct([
        "address! update_method lock_address lock_method unlock_address unlock_method username",
        STRING,
      ]),
    ],
  ],
]);

const LOCAL_PATHS = [
  { name: "path", property: "path", fallback: "terraform.tfstate" },
  { name: "workspace_dir", property: "workspaceDir", fallback: "terraform.tfstate.d" },
];

const ABSOLUTE_PATH = /^(?:[/\\]|[A-Za-z]:[/\\])/;

function isAbsolutePath(path: string): boolean {
  return ABSOLUTE_PATH.test(path);
}

/** Resolves a path that was relative to the module's own folder. */
export function resolveFrom(moduleDir: string, path: string): string {
  if (isAbsolutePath(path)) return path;
  return isAbsolutePath(moduleDir) ? `${moduleDir}/${path}` : joinPath(moduleDir, path);
}

/** OpenTofu lets variables stand in the path, so whether it is relative may be known only when it runs. */
function computedPath({ value, context }: Argument, moduleDir: string): TsNode {
  const path = sourceOf(value, context);
  const prefix = quote(`${moduleDir}/`).slice(1, -1);
  return string(
    `\${can(regex(${quote(ABSOLUTE_PATH.source)}, ${path})) ? (${path}) : "${prefix}\${${path}}"}`,
  );
}

/** Left to itself, the library would start a new, empty state. */
function localState(entries: readonly BodyEntry[], stack: Stack): TypedBody {
  const paths = LOCAL_PATHS.map(({ name, property, fallback }) => {
    const argument = argumentOf(entries, name);
    const path = argument && argument.value.kind !== "null" ? stringValue(argument.value) : fallback;
    const value =
      argument && path === undefined
        ? computedPath(argument, stack.moduleDir)
        : string(resolveFrom(stack.moduleDir, path || fallback));
    return { name, body: propertyOnly(property, { value }) };
  });
  const others = without(entries, ...paths.map(({ name }) => name));
  return joinBodies(...paths.map(({ body }) => body), typedBody(others, new Map()));
}

function isComplete(backend: Nested, struct: Struct): boolean {
  return [...struct.members()].every(
    ([name, { use }]) => use !== "required" || textOf(backend.entries, name) !== undefined,
  );
}

/** `settings` are the entries of the module's `terraform` blocks. */
export function backendStatements(settings: readonly BodyEntry[], stack: Stack): Statement[] {
  const [cloud] = nestedOf(settings, "cloud");
  const [backend] = nestedOf(settings, "backend");
  const [type = "local"] = backend?.labels ?? [];
  // The library adds a local backend to a stack that has no backend construct.
  if (cloud) {
    return [
      overrideStatement({ path: ["terraform", "backend"], value: UNDEFINED }),
      overrideStatement({ path: ["terraform", "cloud"], value: bodyJson(cloud.entries) }),
    ];
  }
  if (!backend || type === "local")
    return constructStatements(
      library("LocalBackend"),
      "backend",
      localState(backend?.entries ?? [], stack),
      [],
    );
  const [className, struct] = CLASSES.get(type) ?? [];
  if (className && struct && isComplete(backend, struct))
    return constructStatements(
      library(className),
      "backend",
      typedBody(backend.entries, struct.members()),
      [],
    );
  const value = object([
    { key: "local", value: UNDEFINED },
    { key: type, value: bodyJson(backend.entries) },
  ]);
  return [overrideStatement({ path: ["terraform", "backend"], value })];
}
