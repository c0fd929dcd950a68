interface Version {
  /** As many as were written: `~> 5.1` and `~> 5.1.0` differ. */
  readonly numbers: readonly number[];
  readonly prerelease: string;
}

interface Clause {
  readonly operator: string;
  readonly version: Version;
}

const VERSION = /^v?(\d+(?:\.\d+){0,2})(?:-([\w.-]+))?(?:\+[\w.-]+)?$/;

function parseVersion(text: string): Version | undefined {
  const [, numbers, prerelease = ""] = VERSION.exec(text.trim()) ?? [];
  return numbers === undefined ? undefined : { numbers: numbers.split(".").map(Number), prerelease };
}

function parseConstraint(constraint: string): Clause[] | undefined {
  if (constraint.trim() === "") return [];
  const clauses: Clause[] = [];
  for (const text of constraint.split(",")) {
    const [, operator = "=", rest = ""] = /^(!=|>=|<=|~>|=|>|<)?(.*)$/s.exec(text.trim()) ?? [];
    const version = parseVersion(rest);
    if (!version) return undefined;
    clauses.push({ operator, version });
  }
  return clauses;
}

function compare(a: Version, b: Version): number {
  for (let i = 0; i < 3; i++) {
    const difference = (a.numbers[i] ?? 0) - (b.numbers[i] ?? 0);
    if (difference !== 0) return difference;
  }
  if (a.prerelease === "" || b.prerelease === "") return b.prerelease.length - a.prerelease.length;
  return a.prerelease.localeCompare(b.prerelease, "en", { numeric: true });
}

function meets(version: Version, { operator, version: bound }: Clause): boolean {
  const order = compare(version, bound);
  switch (operator) {
    case "!=":
      return order !== 0;
    case ">":
      return order > 0;
    case ">=":
      return order >= 0;
    case "<":
      return order < 0;
    case "<=":
      return order <= 0;
    case "~>": {
      // Only the last number written may grow, but for a provider `~> 5` still means 5.x.
      const fixed = bound.numbers.slice(0, Math.max(1, bound.numbers.length - 1));
      return order >= 0 && fixed.every((number, i) => (version.numbers[i] ?? 0) === number);
    }
    default:
      return order === 0;
  }
}

/** Negative when `a` is older. Text that is no version counts as the oldest. */
export function compareVersions(a: string, b: string): number {
  const oldest: Version = { numbers: [-1], prerelease: "" };
  return compare(parseVersion(a) ?? oldest, parseVersion(b) ?? oldest);
}

/** Whether a provider version meets a constraint such as `>= 4.0, < 6.0`. A malformed one is never met. */
export function satisfies(version: string, constraint: string): boolean {
  const parsed = parseVersion(version);
  const clauses = parseConstraint(constraint);
  if (!parsed || !clauses) return false;
  // Terraform picks a prerelease only when it is asked for by name.
  if (parsed.prerelease !== "" && !clauses.some((clause) => clause.operator === "=")) return false;
  return clauses.every((clause) => meets(parsed, clause));
}

/** A schema that the user loaded doesn't say which version it is of, so its pack has a word there. */
export function isVersion(text: string): boolean {
  return parseVersion(text) !== undefined;
}

/** Whether `satisfies` can compare a version with it. */
export function isConstraint(text: string): boolean {
  return parseConstraint(text) !== undefined;
}

const OPERATOR = "(?:[<>!]?=|[<>]|~>)?";
const PROVIDER_CLAUSE = new RegExp(String.raw`^${OPERATOR} ?\d+(?:\.\d+){0,2}(?:-[\w.-]+)?(?:\+[\w.-]+)?$`);
const GENERAL_CLAUSE = new RegExp(
  String.raw`^${OPERATOR}\s*v?\d+(?:\.\d+)*([a-zA-Z~-][\w.~-]*)?(?:\+[\w.~-]+)?$`,
);

/**
 * Whether Terraform can read a constraint. It is strictest about a provider's, which has no `v` and at
 * most three numbers. One on its own version can't name a prerelease.
 */
export function isAcceptedConstraint(text: string, subject: "provider" | "module" | "terraform"): boolean {
  return text.split(",").every((clause) => {
    const match = (subject === "provider" ? PROVIDER_CLAUSE : GENERAL_CLAUSE).exec(clause.trim());
    return match !== null && (subject !== "terraform" || match[1] === undefined);
  });
}

/** The version with the closest major number, since that is what breaks schemas. */
export function nearestVersion(versions: readonly string[], wanted: string): string {
  const distance = (version: string): number =>
    Math.abs(Number.parseInt(version, 10) - Number.parseInt(wanted, 10));
  return versions.toSorted((a, b) => distance(a) - distance(b))[0] ?? wanted;
}
