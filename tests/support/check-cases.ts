import { readdirSync, readFileSync } from "node:fs";

/**
 * The `.cases` files hold small configurations. `=== name` starts one, `--- path` starts a file other
 * than `main.tf`, and a line that must get a diagnostic ends in `# error: part of its message or its code`.
 * A line may end in several of those. They are taken out of JSON files, which have no comments.
 */
export interface CheckCase {
  readonly name: string;
  readonly files: Map<string, string>;
  readonly expected: { file: string; line: number; severity: string; words: string }[];
}

const MARKER = /# (error|warning): ?(.*?)(?= # (?:error|warning):|$)/gm;

const FOLDER = new URL("../fixtures/checks/", import.meta.url);

function readCase(source: string): CheckCase {
  const [name = "", ...lines] = source.split("\n");
  const [main = "", ...others] = lines.join("\n").split(/^--- /m);
  const files = new Map(
    others.map((part) => [part.slice(0, part.indexOf("\n")), part.slice(part.indexOf("\n") + 1)]),
  );
  files.set("main.tf", main);
  const expected = [...files].flatMap(([file, text]) =>
    text.split("\n").flatMap((line, i) =>
      Array.from(line.matchAll(MARKER), ([, severity = "", words = ""]) => ({
        file,
        line: i + 1,
        severity,
        words,
      })),
    ),
  );
  for (const [path, text] of files) if (path.endsWith(".json")) files.set(path, text.replace(MARKER, ""));
  return { name, files, expected };
}

function casesIn(file: string): CheckCase[] {
  return readFileSync(new URL(file, FOLDER), "utf8").split(/^=== /m).slice(1).map(readCase);
}

/** Each has at most one fault, and needs only the small providers. */
export const CHECK_CASES = readdirSync(FOLDER)
  .filter((file) => file !== "aws.cases")
  .toSorted()
  .flatMap(casesIn);

/** The AWS provider takes seconds to start, so here each resource is a case of its own. */
export const AWS_CASES = casesIn("aws.cases");
