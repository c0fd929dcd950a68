import { encodingWarning } from "../../io/encoding";
import { memoize } from "../../terraform/cache";
import { isAutomaticFile, variableFileOf } from "../../terraform/eval/variable-files";
import { fileKind } from "../../terraform/file-kinds";
import { isJsonFile } from "../../terraform/module-files";
import type { SourceFile } from "../../terraform/types";
import type { ModuleCheck } from "../context/module-context";
import type { Diagnostic } from "../diagnostics/diagnostic";
import { fixOfFile } from "../diagnostics/fixes";

const BYTE_ORDER_MARK = /^\uFEFF/;

const checkFile = memoize(({ path, text }: Pick<SourceFile, "path" | "text">): Diagnostic[] => {
  const base = { code: "file/encoding", file: path, span: { start: 0, end: 0 } } as const;
  if (isJsonFile(path) && BYTE_ORDER_MARK.test(text)) {
    const isRead = fileKind(path) === "configuration" || isAutomaticFile(path);
    return [
      {
        ...base,
        severity: isRead ? "error" : "warning",
        summary: "Byte-order mark in a JSON file",
        detail: `${path} starts with a byte-order mark, which Terraform doesn't accept in JSON. Save it as UTF-8 without one.`,
        fixes: [fixOfFile({ kind: "remove-byte-order-mark", title: "Remove the mark", file: path })],
      },
    ];
  }
  const detail = encodingWarning(path, text);
  return detail ? [{ ...base, severity: "warning", summary: "Unusual encoding", detail }] : [];
});

/** Files that Terraform reads differently from how an editor shows them. */
export const checkEncoding: ModuleCheck = ({ project, module, called }) => {
  const variableFiles = called ? [] : module.variableFiles.map((path) => variableFileOf(project, path));
  return [...module.files, ...variableFiles].flatMap((file) => checkFile(file));
};
