import { callersOf } from "../../terraform/module-tree";
import { dirOf } from "../../terraform/paths";
import { listed } from "../../terraform/wording";
import { type State, useStore } from "../state/store";
import { notify } from "../ui/notices";

/** Says which calls an edit of the open module changes, if there are several. It reads every folder. */
export function sharedCodeText({ project, module, trail }: State): string | undefined {
  const calls = trail.length === 0 || module.readOnly ? [] : callersOf(project, module);
  if (calls.length < 2) return undefined;
  const names = calls.map(({ address, file }) =>
    dirOf(file) === trail.at(-1)?.dir ? address : `${address} in ${dirOf(file) || "the root"}`,
  );
  return `${calls.length} calls share this code: ${listed(names)}.`;
}

/** Tells of the other calls at the first edit of each visit to a module, in whichever view it is made. */
export function noticeSharedCode(): void {
  let told = false;
  useStore.subscribe((state, before) => {
    if (state.module.dir !== before.module.dir) told = false;
    const isEdit = state.history.past !== before.history.past && state.module !== before.module;
    if (told || !isEdit || state.module.dir !== before.module.dir) return;
    told = true;
    const text = sharedCodeText(state);
    if (text) notify(`${text} Your edit changes them all.`);
  });
}
