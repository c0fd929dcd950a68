// The last step of building the command line. It runs the commands that are run most often, so that the functions
// which they need are compiled, and keeps their bytecode beside the program. See `bin/load.js`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { recordBytecode } from "../bin/load.js";

const TEMPLATE = "templates/aws-service";

/** What real configurations have, and the template lacks. */
const ROOT = `
module "queues" {
  source   = "./queues"
  for_each = { for name in flatten([["a"], ["b"]]) : name => { delay = 1 } }
  settings = each.value
}
`;
const MODULE = `
variable "settings" {
  type = object({ name = optional(string, "jobs"), delay = number })
  validation {
    condition     = can(regex("^[a-z]+$", var.settings.name))
    error_message = "Use letters."
  }
}
resource "aws_sqs_queue" "this" {
  count         = var.settings.delay > 0 ? 1 : 0
  name          = format("%s-%d", lower(var.settings.name), count.index)
  delay_seconds = try(var.settings.missing, lookup(var.settings, "delay", 0))
}
`;
const VPC = {
  mode: "managed",
  type: "aws_vpc",
  name: "main",
  instances: [{ attributes: { cidr_block: "" } }],
};

const scratch = mkdtempSync(join(tmpdir(), "groundplan-build-"));
const state = join(scratch, "state.json");
try {
  mkdirSync(join(scratch, "queues"));
  writeFileSync(join(scratch, "main.tf"), ROOT);
  writeFileSync(join(scratch, "queues/main.tf"), MODULE);
  writeFileSync(state, JSON.stringify({ version: 4, resources: [VPC] }));
  await recordBytecode(async ({ main }) => {
    for (const dir of [TEMPLATE, scratch]) {
      await main(["validate", dir]);
      await main(["validate", dir, "--json"]);
      await main(["preview", dir]);
      await main(["preview", dir, "--json"]);
      await main(["graph", dir, "--view", "architecture", "--format", "svg"]);
      await main(["diff", dir, "--state", state]);
    }
  });
} finally {
  rmSync(scratch, { recursive: true });
}
