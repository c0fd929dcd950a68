import { expect, test } from "vitest";
import { seeded } from "../../../scripts/sweep/random";
import { CHECK_CASES } from "../../../tests/support/check-cases";
import { packs } from "../../../tests/support/editing";
import { NO_SCHEMAS, type SchemaStore } from "../../schema/store";
import { openProject } from "../../terraform/project";
import { loadSchemas } from "../../terraform/providers/lookup";
import type { Project } from "../../terraform/types";
import { checkModule } from "../check-module";

/** Block ids differ between two readings, and operations can't be compared. */
function diagnosticsOf(project: Project, schemas: SchemaStore) {
  return checkModule({ project, module: project.module(""), schemas }).map(
    ({ blockId: _id, fixes, span, ...rest }) => ({
      ...rest,
      span: [span.start, span.end],
      fixes: fixes?.map(({ title }) => title),
    }),
  );
}

test("cached findings equal fresh ones, as the files of one case after another come and go", async () => {
  const random = seeded(1);
  const cases = CHECK_CASES.filter(({ name }) => !name.startsWith("syntax error"));
  let project = openProject(new Map());
  let schemas = NO_SCHEMAS;
  for (let step = 0; step < 600; step++) {
    // The cases share names, so each one changes what the others' references mean.
    const slot = `slot${random.below(4)}.tf`;
    const added = [...random.pick(cases)!.files].map(
      ([path, text]) => [path === "main.tf" ? slot : path, text] as const,
    );
    const kept = [...project.files].filter(() => random.below(8) > 0);
    project = openProject(new Map([...kept, ...added]), project);
    if (random.below(2) > 0)
      schemas = await loadSchemas(packs, project, "", random.below(20) > 0 ? schemas : NO_SCHEMAS);
    expect(diagnosticsOf(project, schemas)).toEqual(diagnosticsOf(openProject(project.files), schemas));
  }
});
