// npm run conformance:replacement-sources -- azurerm DIR
// Compares the newest pack's forced replacements with the `ForceNew` fields in a checkout of that version of the provider.
// It reads only the arguments that a resource's own schema function spells out, going by gofmt's indentation.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { packsOnDisk } from "../../src/cli/schemas";
import { forcesReplacement } from "../../src/schema/replacement";
import type { BlockSchema } from "../../src/schema/types";
import { release } from "../toolchain/releases";

const [provider, dir] = process.argv.slice(2);
if ((provider !== "azurerm" && provider !== "google") || dir === undefined) {
  console.error("Usage: npm run conformance:replacement-sources -- azurerm|google DIR");
  process.exit(2);
}

const RESOURCE_FILE = /(^resource_\w+(?<!_test|_sweeper)|_resource)\.go$/;
const SCHEMA_FUNCTION =
  /^func (\([^)]*\) Arguments\(|[rR]esource\w+\(\) \*\w+\.Resource|resource\w+Schema\(\) map)/;
/** Azure's shared schemas that always force a replacement. */
const FORCING_HELPER = /^"(\w+)":\s+commonschema\.(Location|ResourceGroupName|\w+(?<!Without)ForceNew)\(/;

function typeIn(path: string, text: string): string {
  const [, named] =
    /ResourceType\(\) string \{\s*return "(\w+)"/.exec(text) ??
    /ImportAsExistsError\("(azurerm_\w+)"/.exec(text) ??
    [];
  return named ?? `${provider}_${basename(path, ".go").replace(/^resource_(google_)?|_resource$/, "")}`;
}

/** By dotted path. One that depends on a feature flag is left out. */
function forceNewIn(code: string): Map<string, boolean> {
  const found = new Map<string, boolean>();
  const open: { indent: number; name: string }[] = [];
  const pathTo = (...more: string[]): string => [...open.map(({ name }) => name), ...more].join(".");
  for (const line of code.split("\n").filter((each) => each.trim() !== "")) {
    const [indent, text] = [line.search(/[^\t]/), line.trim()];
    if (/^if !?features\./.test(text)) break;
    while (indent <= (open.at(-1)?.indent ?? -1)) open.pop();
    const [, name] = /^"(\w+)":\s+(&\w+\.Schema)?\{$/.exec(text) ?? [];
    const [, helped] = FORCING_HELPER.exec(text) ?? [];
    if (name) open.push({ indent, name });
    else if (helped) found.set(pathTo(helped), true);
    if (indent !== (open.at(-1)?.indent ?? NaN) + 1) continue;
    if (/^(Optional|Required):\s+true/.test(text) && !found.has(pathTo())) found.set(pathTo(), false);
    else if (/^ForceNew:\s+true/.test(text)) found.set(pathTo(), true);
    else if (/^ForceNew:.*features/.test(text)) found.delete(pathTo());
  }
  return found;
}

function isArgument(block: BlockSchema | undefined, [name = "", ...rest]: readonly string[]): boolean {
  if (rest.length > 0) return isArgument(block?.blocks.get(name)?.block, rest);
  const attribute = block?.attributes.get(name);
  return !!(attribute?.required || attribute?.optional);
}

const [source, pack] = [packsOnDisk(), release(provider)];
const names = (await source.index(pack)).types.resource;
const totals = new Map<string, number>();
for (const path of readdirSync(dir, { recursive: true, encoding: "utf8" })) {
  if (!RESOURCE_FILE.test(basename(path)) || /(^|\/)(vendor|migration)\//.test(path)) continue;
  // Descriptions in raw strings have lines of any indentation.
  const text = readFileSync(join(dir, path), "utf8").replace(/`[^`]*`/g, '""');
  const name = typeIn(path, text);
  const schemas = text
    .split(/\n(?=func )/)
    .flatMap((code) => (SCHEMA_FUNCTION.test(code) ? forceNewIn(code) : []));
  if (!names.has(name)) continue;
  const type = await source.type(pack, "resource", name);
  for (const [argument, forces] of schemas.find(({ size }) => size > 0) ?? []) {
    if (!isArgument(type.block, argument.split("."))) continue;
    const ours = forcesReplacement(type, argument.split("."));
    const key = `ForceNew is ${forces}, and the pack says ${ours}`;
    totals.set(key, (totals.get(key) ?? 0) + 1);
    if (ours === (forces ? "no" : "yes")) console.log(`${name}.${argument}: ${key}`);
  }
}
console.log();
for (const [key, total] of [...totals].sort(([a], [b]) => a.localeCompare(b)))
  console.log(`${key}: ${total}`);
