import type { ReactNode } from "react";
import type { Path, Span } from "../../../hcl/ast";
import { pathText } from "../../../hcl/path";
import { setBlockCode } from "../../../ide/form/edits";
import type { Problems } from "../../../ide/form/problems";
import { outdent } from "../../../ide/form/input-text";
import { DraftInput } from "../draft-input/DraftInput";
import { useTyping } from "../draft-input/use-typing";
import { useEditor } from "../fields/context";
import { ProblemNotes } from "../fields/ProblemNotes";

interface BlockCodeProps {
  readonly source: string;
  readonly syntax: Span;
  readonly path: Path;
  readonly problems: Problems;
}

/** A block that has no form, or that the user chose to edit as code. */
export function BlockCode({ source, syntax, path, problems }: BlockCodeProps): ReactNode {
  const { target, readOnly } = useEditor();
  const typing = useTyping();
  return (
    <>
      <DraftInput
        label="Code"
        place={pathText(path) || undefined}
        look="code"
        lines="many"
        value={outdent(source.slice(syntax.start, syntax.end))}
        readOnly={readOnly}
        write={(text) => typing.edit(setBlockCode(target, path, text))}
        revert={typing.revert}
        onFinish={typing.end}
      />
      <ProblemNotes problems={problems} readOnly={readOnly} />
    </>
  );
}
