export function iconUrl(icon: string): string {
  return `${import.meta.env.BASE_URL}icons/${icon}.svg`;
}

/** Its SVG text. */
export async function loadIcon(icon: string): Promise<string> {
  const response = await fetch(iconUrl(icon));
  if (!response.ok) throw new Error(`The icon ${icon} didn't load (${response.status}).`);
  return response.text();
}
