/** The kinds of error that are about which members are set, rather than about a value. */
export type RelationError = "one-needed" | "only-one" | "conflict" | "needs-other";

// The wordings of the older provider SDK, and of the plugin framework's standard validators.
const WORDINGS: readonly (readonly [RelationError, RegExp])[] = [
  ["one-needed", /: one of `.*` must be specified|No attribute specified when one \(and only one\)/],
  ["one-needed", /At least one attribute out of|At least one of these attributes must be configured/],
  ["one-needed", /^Missing Attribute Configuration: Exactly one of these attributes must be configured/],
  ["one-needed", /must have a configuration value as the provider has marked it as required/],
  ["one-needed", /^Missing required argument: The argument ".*" is required, but no definition was found/],
  ["only-one", /: only one of `.*` can be specified|\d+ attributes specified when one \(and only one\)/],
  ["only-one", /^Invalid Attribute Combination: Exactly one of these attributes must be configured/],
  ["conflict", /": conflicts with |cannot be specified when ".*" is specified|cannot be configured together/],
  ["needs-other", /: all of `.*` must be specified|must be specified when ".*" is specified/],
  ["needs-other", /These attributes must be configured together/],
];

export function relationErrorOf(text: string): RelationError | undefined {
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0];
}

/** True for every message about presence, those that no relation can express included. */
export function isAboutPresence(text: string): boolean {
  return (
    /^(?:Missing |Invalid Attribute Combination|Invalid Block)/.test(text) ||
    relationErrorOf(text) !== undefined
  );
}

/** Takes the positions out of the paths in a message: `a.0.b`, `a[0].b` and `a[Value({…})].b` become `a.b`. */
export function withoutIndices(text: string): string {
  return text
    .replace(/\[Value\(.*?\)\](?=[.\s",\]]|$)/gs, "")
    .replace(/(?<=[a-z_]\d*)(?:\.\d+\b|\[(?:\d+|\*|"key")\])/g, "");
}

/** The paths that a relation error names. The framework writes a sibling as `a.b.<.c`. */
export function namedPaths(text: string): string[] {
  const quoted = withoutIndices(text).match(/(?<=["`[,]|conflicts with |Block )[a-z_<][\w.<]*/g) ?? [];
  return quoted.map((path) => {
    const names: string[] = [];
    for (const name of path.split(".")) {
      if (name === "<") names.pop();
      else names.push(name);
    }
    return names.join(".");
  });
}
