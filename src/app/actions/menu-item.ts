import type { MenuItem } from "../ui/Menu";
import type { Action } from "./types";

/** The action as it stands now, so call this when the menu opens. */
export function menuItem(action: Action): MenuItem {
  return {
    label: action.title,
    icon: action.icon,
    keys: action.keys?.[0],
    danger: action.danger,
    disabled: action.enabled?.() === false,
    checked: action.checked?.(),
    onSelect: action.run,
  };
}
