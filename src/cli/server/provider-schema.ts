import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../../io/input-error";
import { MAX_SCHEMA_BYTES } from "../../io/limits";
import { dataDirOf } from "../folder/data-dir";
import { pathOf } from "../folder/program-path";
import { isInitialised } from "./served-folder";

const TIME_LIMIT_MS = 180_000;

/** Runs `providers schema -json` in an initialised folder, with the program that initialised it. */
export async function providerSchemaOf(folder: string, signal: AbortSignal): Promise<Buffer> {
  if (!isInitialised(folder)) throw new InputError("Run terraform init or tofu init in this folder first.");
  const byOpenTofu = readdirSync(join(dataDirOf(folder), "providers")).includes("registry.opentofu.org");
  for (const program of byOpenTofu ? ["tofu", "terraform"] : ["terraform", "tofu"]) {
    const path = pathOf(program);
    if (!path) continue;
    try {
      const { stdout } = await promisify(execFile)(path, ["providers", "schema", "-json", "-no-color"], {
        cwd: folder,
        // Terraform would otherwise ask HashiCorp's servers for a newer version of itself.
        env: { ...process.env, CHECKPOINT_DISABLE: "1", TF_INPUT: "0" },
        encoding: "buffer",
        maxBuffer: MAX_SCHEMA_BYTES,
        timeout: TIME_LIMIT_MS,
        signal,
      });
      return stdout;
    } catch (error) {
      throw new InputError(`${program} providers schema failed: ${outputOf(error)}`);
    }
  }
  throw new InputError("Neither terraform nor tofu is on the PATH that groundplan was started with.");
}

function outputOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return ("stderr" in error && String(error.stderr).trim().slice(0, 2000)) || error.message;
}
