/** Step `n` turns version `n + 1` of a format into the next one. Steps are added, and never changed. */
export type Migrations<T> = readonly ((old: T) => T)[];

export function currentVersion<T>(migrations: Migrations<T>): number {
  return migrations.length + 1;
}

/** Brings stored data up to the current version, in memory. What was stored stays as it is. */
export function migrate<T>(data: T, version: unknown, migrations: Migrations<T>): T | "newer" | "damaged" {
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) return "damaged";
  if (version > currentVersion(migrations)) return "newer";
  try {
    return migrations.slice(version - 1).reduce((old, step) => step(old), data);
  } catch {
    return "damaged";
  }
}
