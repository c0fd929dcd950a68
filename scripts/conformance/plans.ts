// npm run conformance:plans -- DIR: reads every plan and state under a folder, such as a checkout of hashicorp/terraform-json.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { packsOnDisk } from "../../src/cli/schemas";
import { changesJson } from "../../src/codegen/changes/json";
import { changesMarkdown } from "../../src/codegen/changes/markdown";
import { reportOf } from "../../src/codegen/changes/report";
import { messageOf } from "../../src/io/input-error";
import { readPlanOrState } from "../../src/io/plans/read";

interface Listing {
  readonly resource_changes?: { address: string; previous_address?: string; change: { actions: string[] } }[];
}

function actionsIn({ resource_changes: changes }: Listing): unknown[] {
  return (changes ?? []).map(({ address, previous_address, change }) => [
    address,
    previous_address,
    change.actions,
  ]);
}

const packs = packsOnDisk();

/** What the file is, if it was read rightly. */
async function check(text: string, bytes: Uint8Array): Promise<string> {
  const read = await readPlanOrState("It", bytes, packs);
  if (read.kind === "state") {
    const listed = text.match(/"schema_version"/g)?.length ?? 0;
    return read.state.instances.length === listed
      ? "state"
      : `WRONG: ${read.state.instances.length} of ${listed} instances`;
  }
  changesMarkdown(reportOf(read.comparison, "plan"));
  const isRight = isDeepStrictEqual(
    actionsIn(changesJson(read.comparison) as Listing),
    actionsIn(JSON.parse(text) as Listing),
  );
  return isRight ? "plan" : "WRONG actions";
}

const [dir = "."] = process.argv.slice(2);
const counts = new Map<string, number>();
for (const path of readdirSync(dir, { recursive: true, encoding: "utf8" })
  .filter((each) => /(plan|state)[^/]*\.json$/.test(each))
  .sort()) {
  const text = readFileSync(join(dir, path), "utf8");
  const forms = {
    "as it is": Buffer.from(text),
    "as PowerShell saves it": Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  };
  for (const [form, bytes] of Object.entries(forms)) {
    const verdict = await check(text, bytes).catch((error: unknown) => `refused: ${messageOf(error)}`);
    if (verdict !== "plan" && verdict !== "state") console.log(`${path}, ${form}: ${verdict}`);
    if (verdict.startsWith("WRONG")) process.exitCode = 1;
    const key = `${verdict.split(/[: ]/)[0]}, ${form}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
}
for (const [key, count] of counts) console.log(`${key}: ${count}`);
