// The last step of building the command line. It runs the commands that are run most often, so that the functions
// which they need are compiled, and keeps their bytecode beside the program. See `bin/load.js`.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { recordBytecode } from "../bin/load.js";

const SAMPLE = "templates/aws-service";

const scratch = mkdtempSync(join(tmpdir(), "groundplan-build-"));
const state = join(scratch, "state.json");
const vpc = {
  mode: "managed",
  type: "aws_vpc",
  name: "main",
  instances: [{ attributes: { cidr_block: "" } }],
};
writeFileSync(state, JSON.stringify({ version: 4, resources: [vpc] }));

const COMMANDS = [
  ["validate"],
  ["validate", "--json"],
  ["preview"],
  ["preview", "--json"],
  ["graph", "--view", "architecture", "--format", "svg"],
  ["diff", "--state", state],
];

try {
  await recordBytecode(async ({ main }) => {
    for (const command of COMMANDS) await main([...command, SAMPLE]);
  });
} finally {
  rmSync(scratch, { recursive: true });
}
