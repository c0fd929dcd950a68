import { join } from "node:path";
import { exportFolder, type FolderExport } from "../../../src/cli/export";
import type { Framework } from "../../../src/codegen/cdktf/targets";
import { compare, type Outcome } from "./compare";
import { digest } from "./tools";
import type { Subject } from "./test-modules";
import { build } from "./typescript";

export interface Judged {
  readonly subject: Subject;
  readonly exported: FolderExport;
  readonly outcome: Outcome;
}

/** Exports each subject to a folder under `work`, builds them all at once, and compares each with its HCL. */
export async function* judge(
  subjects: readonly Subject[],
  target: Framework,
  work: string,
): AsyncGenerator<Judged> {
  const exports = [];
  for (const subject of subjects) {
    const out = join(work, `${target}-${digest(subject.name)}`);
    exports.push({
      subject,
      out,
      exported: await exportFolder({ dir: subject.dir, to: target, out, force: false, schemaFiles: [] }),
    });
  }
  const builds = await build(
    exports.map(({ out }) => out),
    target,
  );
  for (const [index, { subject, exported }] of exports.entries()) {
    const built = builds[index] ?? { failed: "compile", message: "It was not built." };
    if (built.failed) yield { subject, exported, outcome: { result: built.failed, reason: built.message } };
    else if (exported.problems.length > 0)
      yield { subject, exported, outcome: { result: "refused", reason: exported.problems.join("\n") } };
    else yield { subject, exported, outcome: await compare(subject, built.stackDir) };
  }
}
