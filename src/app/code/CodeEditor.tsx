export function CodeEditor(): null {
  return null;
}
