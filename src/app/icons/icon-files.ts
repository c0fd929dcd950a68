export function iconUrl(icon: string): string {
  return `${import.meta.env.BASE_URL}icons/${icon}.svg`;
}
