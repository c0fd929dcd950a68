import { listOf } from "../schema/list-of";

/** "1 file", "3 files". */
export function counted(count: number, noun: string): string {
  // Formatting loads the locale's data, which would show in the time of a whole command.
  return `${count < 1000 ? count : count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b, c and 2 more". */
export function listed(names: readonly string[], most = 3): string {
  return listOf(names, "and", most);
}
