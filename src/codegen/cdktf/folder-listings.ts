// The stack's folder has `cdk.tf.json` where the module's had its configuration, which shows in a listing of it.
import type { Expression } from "../../hcl/ast";
import { stringValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { unwrap } from "../../hcl/walk";
import { baseName, joinPath } from "../../terraform/paths";
import type { Module, Project } from "../../terraform/types";
import { blockProblem, type ExportProblem } from "../problems";
import { pathAttribute, walkBody } from "./path-uses";

const SYNTHESIZED = "cdk.tf.json";

const GLOB_PARTS = new Map(
  Object.entries({ "**/": "", "**": ".*", "*": ".*", "?": ".", "{": "(?:", "}": ")", ",": "|" }),
);

/** Whether a pattern of `fileset` takes a name that has no folder. A class of characters is taken for any. */
function matches(pattern: string, name: string): boolean {
  const source = joinPath("", pattern).replace(/\*\*\/?|\[[^\]]*\]|\W/g, (part) =>
    part.length > 1 && part.startsWith("[") ? "." : (GLOB_PARTS.get(part) ?? `\\${part}`),
  );
  try {
    return new RegExp(`^(?:${source})$`).test(name);
  } catch {
    // Terraform refuses a pattern whose braces don't pair, too.
    return false;
  }
}

function isWorkingFolder(written: Expression | undefined, inRoot: boolean): boolean {
  const expression = written && unwrap(written);
  if (expression?.kind !== "template") {
    const anchor = expression && pathAttribute(expression);
    return anchor === "root" || anchor === "cwd" || (anchor === "module" && inRoot);
  }
  const [first, second, ...rest] = expression.parts;
  if (first?.kind !== "interpolation") return /^\.\/?$/.test(stringValue(expression) ?? "");
  const staysThere = second?.kind === "text" && /^\/\.?$/.test(second.value) && rest.length === 0;
  return staysThere && isWorkingFolder(first.expression, inRoot);
}

/** The places in `module` that list or pack the root module's folder, and would find other files in the stack's. */
export function changedListings(project: Project, root: Module, module: Module): ExportProblem[] {
  const differing = [SYNTHESIZED, ...root.files.map((file) => baseName(file.path))];
  const message = `This reads the stack's folder, which has ${SYNTHESIZED} in place of the module's own files, so a plan will differ.`;
  return module.blocks.flatMap((block) => {
    const packed = block.type === "archive_file" ? valueAt(block.body, ["source_dir"]) : undefined;
    const listings = packed && isWorkingFolder(packed, module === root) ? [packed] : [];
    walkBody(block.body, (expression) => {
      if (expression.kind !== "call" || expression.name !== "fileset") return;
      const [folder, pattern] = expression.args;
      const glob = stringValue(pattern) ?? "";
      if (isWorkingFolder(folder, module === root) && differing.some((name) => matches(glob, name)))
        listings.push(expression);
    });
    return block.damaged ? [] : listings.map((span) => blockProblem(project, block, message, span));
  });
}
