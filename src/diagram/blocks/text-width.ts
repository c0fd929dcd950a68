/** Widths in ems. The first pattern that matches a character decides. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[iljtfr.,:;'|!()\-/ ]/, 0.33],
  [/[mwMW@%]/, 0.95],
  [/[A-Z&+<=>#~^…]/, 0.78],
  [/\p{ASCII}/u, 0.6],
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/\p{Extended_Pictographic}/u, 1.3],
  [/(?=\p{Ll})[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}]/u, 0.7],
];
/** Chinese, Japanese and Korean characters are square, and few others are wider. */
const OTHER_WIDTH = 1;

/** A generous estimate for a sans-serif font, since a picture can't know which font will draw it. */
export function textWidth(content: string, size: number): number {
  let ems = 0;
  for (const character of content)
    ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? OTHER_WIDTH;
  return ems * size;
}
