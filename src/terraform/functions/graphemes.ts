import { giveUp } from "../values/fault";

/** Some engines take quadratic time to segment text. */
const MAX_SEGMENTED = 10_000;

let segmenter: Intl.Segmenter | undefined;

/** Terraform counts what a reader would take for one character. */
export function graphemes(text: string): string[] {
  if (/^[\n\t -~]*$/.test(text)) return text.split("");
  if (text.length > MAX_SEGMENTED) giveUp();
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}
