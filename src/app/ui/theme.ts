import { create } from "zustand";
import { readPreference, writePreference } from "./preferences";

export type ThemeChoice = "system" | "light" | "dark";
export type Theme = "light" | "dark";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

function resolve(choice: ThemeChoice): { choice: ThemeChoice; theme: Theme } {
  const theme = choice === "system" ? (systemDark.matches ? "dark" : "light") : choice;
  document.documentElement.dataset.theme = theme;
  return { choice, theme };
}

function storedChoice(): ThemeChoice {
  const stored = readPreference("theme");
  return stored === "light" || stored === "dark" ? stored : "system";
}

export const useThemeStore = create(() => resolve(storedChoice()));

systemDark.addEventListener("change", () => useThemeStore.setState(({ choice }) => resolve(choice)));

export function chooseTheme(choice: ThemeChoice): void {
  writePreference("theme", choice);
  useThemeStore.setState(resolve(choice));
}

/** The theme in force, for code that can't use the CSS variables. */
export function useTheme(): Theme {
  return useThemeStore((state) => state.theme);
}
