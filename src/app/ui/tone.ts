import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import styles from "./tone.module.css";

export type Tone = "neutral" | "accent" | "danger" | "warning" | "success";

export const TONE_ICONS: Readonly<Record<Tone, LucideIcon>> = {
  neutral: Info,
  accent: Info,
  danger: CircleAlert,
  warning: TriangleAlert,
  success: CircleCheck,
};

/** A class that sets `--tone` and `--tone-soft`. */
export function toneClass(tone: Tone): string | undefined {
  return styles[tone];
}
