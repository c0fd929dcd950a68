import { expect } from "vitest";
import type { Program } from "../../scripts/toolchain/releases";
import { run } from "../../scripts/toolchain/terraform";

async function succeed(dir: string, args: string[], program?: Program) {
  const result = await run(dir, [...args, "-no-color"], program && { program });
  expect(result.stderr, `${args[0]} in ${dir}`).toBe("");
  return result.stdout;
}

/** Only for `terraform_data`, which needs no provider and creates nothing but local state. */
export async function apply(dir: string, program?: Program) {
  await succeed(dir, ["init"], program);
  await succeed(dir, ["apply", "-auto-approve"], program);
}

/** The action for each resource and output that a real plan would change. A move alone changes nothing. */
export async function plannedChanges(
  dir: string,
  { program, args = [] }: { program?: Program; args?: string[] } = {},
) {
  await succeed(dir, ["init"], program);
  const events = (await succeed(dir, ["plan", "-json", ...args], program))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.filter((event) => event["@level"] === "error")).toEqual([]);
  const changes = events.flatMap(({ type, change, outputs }) => {
    if (type === "planned_change") return [[change.resource.addr, change.action]];
    return type === "outputs"
      ? Object.keys(outputs).map((name) => [`output.${name}`, outputs[name].action])
      : [];
  });
  return Object.fromEntries(changes.filter(([, action]) => action !== "noop" && action !== "move"));
}
