import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import type { Path } from "../../hcl/ast";
import { pathText } from "../../hcl/path";
import type { BlockId } from "../../terraform/types";

/** Not a store: the diagnostic that asks about a field always arrives after the field was cleared. */
const cleared = new Set<string>();

export function markCleared(blockId: BlockId, path: Path): void {
  cleared.add(`${blockId} ${pathText(path)}`);
}

/**
 * Whether a problem says only that something required is yet to be filled in. That is work to do and no
 * mistake, so forms and cards show it calmly. Problems and `validate` count it as the error that it is.
 */
export function isNeeded({ code, blockId, path = [] }: Diagnostic): boolean {
  return (
    (code === "argument/missing" || code === "block/too-few") && !cleared.has(`${blockId} ${pathText(path)}`)
  );
}
