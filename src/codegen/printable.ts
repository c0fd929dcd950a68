/** Text from a file must not be able to send control codes to the terminal. */
export function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(/[^\P{Cc}\n]/gu, "\uFFFD");
}
