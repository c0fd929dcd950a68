// Scores the Architecture view against labelled public roots. CLONES holds each repository as OWNER+NAME.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { parse } from "yaml";
import { architectureOf } from "../../../src/cloud/architecture/architecture";
import type { Flow } from "../../../src/cloud/architecture/model/types";
import { percent, treesFromArguments } from "../corpus";
import { previewOfFolder } from "../previews";
import { scoreOf } from "./score";

const TARGETS = { found: 0.9, right: 0.95 };

const Texts = v.optional(v.array(v.string()));
const Root = v.strictObject({
  path: v.string(),
  workspace: v.optional(v.string()),
  flows: Texts,
  optional: Texts,
});
const Repositories = v.array(v.object({ repository: v.string(), commit: v.string(), roots: v.array(Root) }));

const { values, positionals } = parseArgs({
  options: { edges: { type: "boolean" } },
  allowPositionals: true,
});
const [clones = ""] = treesFromArguments("npm run sweep:flows -- CLONES [--edges]", positionals);

const describe = ({ kind, from, to, label, uncertain }: Flow): string =>
  `${kind}: ${from} > ${to} [${label}]${uncertain ? " dashed" : ""}`;

for (const sample of ["labels.yaml", "labels-2.yaml", "labels-3.yaml", "labels-4.yaml"]) {
  const text = readFileSync(new URL(sample, import.meta.url), "utf8");
  const totals = { roots: 0, labelled: 0, found: 0, solid: 0, right: 0 };
  for (const { repository, roots } of v.parse(Repositories, parse(text))) {
    for (const root of roots) {
      const dir = join(clones, repository.replace("/", "+"), root.path);
      const preview = await previewOfFolder(dir, { workspace: root.workspace });
      const architecture = architectureOf(preview.contents());
      const { missing, solid, wrong } = scoreOf(architecture, root);
      const labelled = root.flows?.length ?? 0;
      totals.roots++;
      totals.labelled += labelled;
      totals.found += labelled - missing.length;
      totals.solid += solid.length;
      totals.right += solid.length - wrong.length;
      const lines = [
        ...missing.map((label) => `missing  ${label}`),
        ...wrong.map((flow) => `wrong    ${describe(flow)}`),
        ...(values.edges ? architecture.flows.map((flow) => `drawn    ${describe(flow)}`) : []),
      ];
      if (lines.length > 0) console.log([`${repository} ${root.path}`, ...lines].join("\n  "));
    }
  }
  const { roots, labelled, found, solid, right } = totals;
  console.log(
    `${sample}, ${roots} roots. The view has ${found} of ${labelled} flows (${percent(found, labelled)}).`,
  );
  console.log(`${right} of its ${solid} solid edges are right (${percent(right, solid)}).`);
  if (found < TARGETS.found * labelled || right < TARGETS.right * solid) process.exitCode = 1;
}
