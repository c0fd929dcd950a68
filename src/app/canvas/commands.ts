// The entry of the chunk that `lazy-commands.ts` fetches: all that the actions and the empty canvas call.
export { Flow } from "./Flow";
export {
  clipboardCommand,
  copyInto,
  deleteSelection,
  duplicateSelection,
  pasteText,
} from "./gestures/clipboard";
export { askForTarget } from "./gestures/connecting";
export { cancelGesture, nudge } from "./gestures/dragging";
export {
  arrange,
  fitToView,
  toggleAbsent,
  toggleAllBoxes,
  toggleByFile,
  toggleFocus,
  toggleLayer,
  toggleSelected,
} from "./gestures/folding";
export { addNote, editSelectedNote } from "./gestures/notes";
export { downloadPicture } from "./gestures/pictures";
export {
  deselectOrLeaveFocus,
  openSelected,
  selectTowards,
  selectWithin,
  showCode,
} from "./gestures/selecting";
export { focusCanvas, zoomBy, zoomToActualSize } from "./state/viewport";
