import { blockAt } from "../../terraform/locate";
import type { ModuleCheck } from "../context/module-context";

/** The parser's errors. */
export const checkSyntax: ModuleCheck = ({ module }) =>
  module.files.flatMap(({ path, syntax }) =>
    syntax.errors.map(({ summary, detail, start, end }) => ({
      severity: "error",
      code: "file/syntax",
      summary,
      detail,
      file: path,
      span: { start, end },
      blockId: blockAt(module, path, start)?.id,
    })),
  );
