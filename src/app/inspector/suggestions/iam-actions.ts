import { useEffect } from "react";
import type { Hint } from "../../../ide/hints/types";
import type { IamActions } from "../../../schema/types";
import { ensureSchemas } from "../../state/schemas";
import { useStore } from "../../state/store";
import type { Suggest } from "../draft-input/use-options";
import { hintOptions } from "./options";

/** Every AWS service's actions, once they have loaded. Fields work without them. */
export function useIamActions(isWanted: boolean): IamActions | undefined {
  useEffect(() => {
    if (isWanted)
      ensureSchemas(({ iamActions }) => (iamActions ? [] : [{ want: "iam-actions" }])).catch(() => undefined);
  }, [isWanted]);
  return useStore(({ schemas }) => (isWanted ? schemas.iamActions : undefined));
}

/** Picking a service, such as `s3:`, goes on to its actions. */
export function hintSuggest(hints: (typed: string) => readonly Hint[]): Suggest {
  return (query) =>
    hintOptions(hints(query?.text ?? ""), query).map((option) =>
      option.label.endsWith(":")
        ? { ...option, pick: { text: option.label, caret: option.label.length } }
        : option,
    );
}
