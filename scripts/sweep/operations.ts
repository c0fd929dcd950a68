import { parseArgs } from "node:util";
import { modulesUnder } from "./corpus";
import { seeded } from "./random";
import { randomSession } from "./random-session";

const STEPS_PER_MODULE = 100;

const options = {
  seed: { type: "string", default: "1" },
  steps: { type: "string", default: "10000" },
} as const;
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const random = seeded(Number(values.seed));
const modules = [
  ...modulesUnder(positionals.length > 0 ? positionals : ["tests/fixtures/projects", "templates"]),
];
let [steps, changes] = [0, 0];
for (; steps < Number(values.steps); steps += STEPS_PER_MODULE) {
  const entry = random.pick(modules);
  if (!entry) throw new Error("There is no Terraform in those folders.");
  changes += await randomSession(entry, STEPS_PER_MODULE, random).catch((cause: unknown) => {
    throw new Error(`${entry.label} failed`, { cause });
  });
}
console.log(
  `${steps} steps, of which ${changes} changed the text: nothing threw, caches held, and undo restored every byte`,
);
