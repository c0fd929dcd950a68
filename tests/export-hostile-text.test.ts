import fc from "fast-check";
import { check } from "prettier";
import { describe, expect, onTestFinished, test } from "vitest";
import { lostComments } from "../scripts/conformance/cdktf/quick";
import { testModuleAt } from "../scripts/conformance/cdktf/test-modules";
import { runTerraform } from "../scripts/conformance/cdktf/run-terraform";
import { toolsMissing } from "../scripts/toolchain/install";
import { quote } from "../src/hcl/print";
import { synthesized } from "./support/export";
import { temporaryFolder } from "./support/folder";

const MARKS = `" ' \` \\ \\\\ \\n \\u0041 $ % { } \${ $\${ %{ %%{ ~} \${var.x} */ /* // # é 😀`;
const WORDS = "a B_c 1e5 toString constructor @ts-expect-error prettier-ignore";
const SPACES = ["\n", "\r", "\r\n", "\t", " ", "\u2028", "\u2029", "\u0085", "\u0001", "\uFEFF"];
/** Whichever of these became code would stop the synthesis. */
const ESCAPES = ['"+process.exit(7)+"', "`+process.exit(7)+`", "${process.exit(7)}", "\nprocess.exit(7);//"];
const PIECES = [...MARKS.split(" "), ...WORDS.split(" "), ...SPACES, ...ESCAPES];

const hostile = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(""));

/** Puts a text in each kind of place, and gives it back through outputs and a typed resource. */
function moduleFor(text: string, index: number) {
  const quoted = quote(text);
  const line = text.replace(/\r?\n/g, " ");
  return `
# ${line}
/* ${text.replaceAll("*/", "* /")} */
variable "v${index}" {
  description = ${quoted} # ${line}
  default     = { value = ${quoted}, keys = { ${quoted} = 1 } }
}

resource "random_pet" "r${index}" {
  // ${line}
  prefix  = ${quoted}
  keepers = { ${quoted} = "\${var.v${index}.value}${quoted.slice(1, -1)}" }
}

output "o${index}" {
  value = [
    ${quoted}, # ${line}
    var.v${index}.value,
    keys(var.v${index}.keys)[0],
    keys({ ${quoted} = 1 })[0],
    tostring(${quoted}),
    coalesce(${quoted}),
    one(keys(merge({ ${quoted} = 1 }))),
    true ? ${quoted} : "",
  ]
}
`;
}

describe.skipIf(toolsMissing())("hostile text", () => {
  test("comes back from export, synthesis and Terraform as it went in", async () => {
    const texts = [...PIECES, ...fc.sample(hostile, { seed: 1, numRuns: 150 })];
    const work = temporaryFolder({}, onTestFinished);
    const { dir, stackDir, program, problemLines } = (
      await synthesized(work, { texts: `#${texts.map(moduleFor).join("")}` })
    ).texts!;
    expect(problemLines).toEqual([]);
    expect(await check(program, { parser: "typescript" })).toBe(true);

    const { request, project } = await testModuleAt(dir, "texts");
    expect(lostComments(project.module(""), program)).toEqual([]);
    const result = await runTerraform(stackDir, request);
    expect(result).not.toHaveProperty("reason");
    const plan = "plan" in result ? result.plan : {};
    for (const [index, text] of texts.entries()) {
      const back = Array.from({ length: 8 }, (_, item) => plan[`output/o${index}/after/${item}`]);
      expect([...back, plan[`random_pet.r${index}/change/after/prefix`]]).toEqual(
        Array(9).fill(JSON.stringify(text)),
      );
      expect(plan[`random_pet.r${index}/change/after/keepers/${text}`]).toBe(JSON.stringify(text + text));
    }
  });
});
