import { BUILT_IN_SOURCE, shortSource } from "../../schema/address";
import { type PackOptions, packTexts } from "../../schema/pack/write";
import { userPack } from "../../schema/sources/user";
import { isFields } from "../../terraform/read-json";
import { decodeText } from "../encoding";
import { InputError, messageOf } from "../input-error";
import { MAX_SCHEMA_BYTES, megabytes } from "../limits";
import { type ContentKind, contentKind } from "../content-kind";
import { readProvider, ShapeError } from "./shape";

const HOW_TO_MAKE =
  "Make one with `terraform providers schema -json > schema.json` in an initialised folder.";
const ADDRESS = /^(?:[\w.-]+(?::\d+)?\/)?[\w-]+\/[\w-]+$/;

const DESCRIPTIONS: Record<Exclude<ContentKind, "schema">, string> = {
  state: "a Terraform state file",
  plan: "a Terraform plan",
  readme: "documentation",
  zip: "a zip",
  archive: "an archive",
};

interface ParsedProvider {
  readonly source: string;
  readonly version: string | undefined;
  readonly resources: number;
  readonly dataSources: number;
  /** Its pack's files. */
  readonly texts: ReadonlyMap<string, string>;
}

export interface ParsedSchemaFile {
  readonly providers: readonly ParsedProvider[];
  /** Providers in the file for which the bundled schema stays in use. */
  readonly skipped: readonly string[];
  /** Names that were left out, because they are not valid identifiers. */
  readonly unusable: readonly string[];
}

export interface ReadOptions extends Pick<PackOptions, "nameBindings"> {
  readonly bundledSources: readonly string[];
  /** From `installedVersions`, if the file was made in a folder whose lock file is known. */
  readonly installed?: ReadonlyMap<string, string> | undefined;
  readonly onProgress?: (source: string, share: number) => void;
}

/** Call it before reading the file. */
export function checkSchemaSize(name: string, bytes: number): void {
  if (bytes <= MAX_SCHEMA_BYTES) return;
  throw new InputError(
    `${name} is ${megabytes(bytes)}, and the limit for a schema is ${megabytes(MAX_SCHEMA_BYTES)}.`,
  );
}

function parse(name: string, bytes: Uint8Array): unknown {
  const kind = contentKind(name, bytes);
  if (kind && kind !== "schema")
    throw new InputError(`${name} is ${DESCRIPTIONS[kind]}, not a provider schema. ${HOW_TO_MAKE}`);
  const text = decodeText(bytes);
  if (text.trim() === "") throw new InputError(`${name} is empty. ${HOW_TO_MAKE}`);
  if (text.includes("\0"))
    throw new InputError(
      `${name} has zero bytes, so it is not JSON. Save it as UTF-8, or as UTF-16 with a byte-order mark.`,
    );
  try {
    return JSON.parse(text);
  } catch (error) {
    const what = kind ? "is cut short or damaged" : "is not JSON, so it is not a provider schema";
    throw new InputError(`${name} ${what} (${messageOf(error).replace(/\s+/g, " ")}). ${HOW_TO_MAKE}`);
  }
}

function providersIn(name: string, json: unknown): [source: string, schema: unknown][] {
  if (!isFields(json) || !("format_version" in json || "provider_schemas" in json))
    throw new InputError(`${name} is JSON, but not a provider schema. ${HOW_TO_MAKE}`);
  const { format_version: version = "1.0", provider_schemas: schemas } = json;
  if (typeof version !== "string" || !/^[01]\./.test(version))
    throw new InputError(
      `${name} has the format version ${JSON.stringify(version)}, and Groundplan reads 1.x.`,
    );
  const providers = Object.entries(isFields(schemas) ? schemas : {})
    .map(([address, schema]): [string, unknown] => [shortSource(address), schema])
    .filter(([source]) => source !== BUILT_IN_SOURCE);
  if (providers.length === 0) throw new InputError(`${name} holds no provider's schema. ${HOW_TO_MAKE}`);
  const invalid = providers.find(([source]) => !ADDRESS.test(source));
  if (invalid)
    throw new InputError(
      `${name} names the provider ${JSON.stringify(invalid[0].slice(0, 80))}, which is not a source address.`,
    );
  return providers;
}

/**
 * Turns the output of `terraform providers schema -json` into packs. A bundled pack knows its provider's rules
 * and the file doesn't, so it is replaced only by a file of unknown versions that holds nothing but bundled providers.
 */
export function readSchemaFile(name: string, bytes: Uint8Array, options: ReadOptions): ParsedSchemaFile {
  const all = providersIn(name, parse(name, bytes));
  const unbundled = all.filter(
    ([source]) => !options.bundledSources.includes(source) || options.installed?.has(source),
  );
  const wanted = unbundled.length > 0 || options.installed ? unbundled : all;
  const unusable: string[] = [];
  try {
    const providers = wanted.map(([source, schema], i): ParsedProvider => {
      const provider = readProvider(schema, { path: [source], unusable });
      const version = options.installed?.get(source);
      const texts = packTexts(userPack(source, version), provider, {
        nameBindings: options.nameBindings,
        onProgress: (done, total) => options.onProgress?.(source, (i + done / total) / wanted.length),
      });
      const resources = Object.keys(provider.resource_schemas ?? {}).length;
      return {
        source,
        version,
        texts,
        resources,
        dataSources: Object.keys(provider.data_source_schemas ?? {}).length,
      };
    });
    return {
      providers,
      skipped: all.filter((entry) => !wanted.includes(entry)).map(([source]) => source),
      unusable,
    };
  } catch (error) {
    throw error instanceof ShapeError
      ? new InputError(`${name} is not a valid provider schema: ${error.message}.`)
      : error;
  }
}
