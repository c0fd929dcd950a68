import { expect, test } from "vitest";
import { previewOf } from "../../../tests/support/preview";
import { hasAssumed } from "../values/marks";
import { assumedForExistence } from "./contents";

const ALL = "data.aws_availability_zones.all.names";
const FIRST_TWO = `slice(${ALL}, 0, 2)`;

test.each([
  [`count = length(${ALL})`, "count.index", true, false],
  [`count = length(${FIRST_TWO})`, `[for k, v in ${FIRST_TWO} : k][count.index]`, false, false],
  [`count = length(${FIRST_TWO})`, `${FIRST_TWO}[count.index]`, false, true],
  [`count = length(slice(${ALL}, 0, min(2, length(${ALL}))))`, "1", true, false],
  [`count = length([for zone in ${FIRST_TWO} : 1 if endswith(zone, "a")])`, "1", true, false],
  [`for_each = toset(${FIRST_TWO})`, "each.key", true, true],
  [`for_each = { for k, zone in ${FIRST_TWO} : zone => k }`, "each.key", true, true],
  [`for_each = zipmap(${FIRST_TWO}, [1, 2])`, "each.key", true, true],
  [`for_each = { for k, zone in ${FIRST_TWO} : "n${"${k}"}" => zone }`, "each.key", false, false],
])("with %s and an input of %s, the instances are assumed: %s, and the input: %s", async (...row) => {
  const [repetition, input, ...expected] = row;
  const preview = await previewOf(
    `data "aws_availability_zones" "all" {}\nresource "terraform_data" "a" {\n${repetition}\ninput = ${input}\n}\n`,
  );
  const [first] = preview.root.instancesOf("terraform_data.a");
  expect([assumedForExistence(first).length > 0, hasAssumed(first.values)]).toEqual(expected);
});
