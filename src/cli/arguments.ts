import { existsSync, statSync } from "node:fs";
import { extname } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "../io/input-error";
import {
  type Command,
  DIFF_FORMATS,
  type DiffOptions,
  EXPORT_TARGETS,
  GRAPH_FORMATS,
  GRAPH_VIEWS,
  type GraphOptions,
  THEMES,
  VALIDATE_FORMATS,
} from "./commands";

export const USAGE = `Groundplan: a visual designer for Terraform and OpenTofu.

Usage:
  groundplan [DIR] [--port N] [--no-open]
      Serve the app on this machine. With DIR it edits that folder's files;
      without, projects live in the browser.

  groundplan validate [DIR] [--json | --format text|json|sarif|github]
                      [--strict] [--recursive] [INPUTS] [--schema FILE]...
      Check the module in DIR, with no init and no credentials. --strict fails
      on warnings too, and --recursive checks every module below DIR.

  groundplan preview [DIR] [--json] [INPUTS] [--schema FILE]...
      List the instances that DIR builds, through all its modules.

  groundplan graph [DIR] [--view blocks|architecture|repository] [--out FILE]
                   [--format json|dot|mermaid|svg|png|drawio] [--theme light|dark]
                   [--saved-view NAME] [--environment NAME] [INPUTS] [--schema FILE]...
      Print the module's blocks and references or, with --view, the picture
      that the page shows, as it is arranged in groundplan.json.

  groundplan diff [DIR] --against REF | --plan FILE | --state FILE
                  [--format text|json|markdown|svg|png] [--out FILE]
                  [--fail-on destroy] [--theme light|dark] [INPUTS] [--schema FILE]...
      Show what would change: a forecast from the code at a git ref or from a
      state, or the actions in the JSON of a real plan.

  groundplan export [DIR] --to cdktf|cdktn --out OUT [--force] [--schema FILE]...
      Write the module as a TypeScript project.

Inputs, each as often as you like:
  --var-file FILE    Values for variables, as in Terraform.
  --var NAME=VALUE   A value for one variable. The last one given wins.
  --mock FILE        What data sources find: mock_data and override_data
                     blocks, as in a .tfmock.hcl file.

Options:
  --schema FILE   The output of \`terraform providers schema -json\`, for
                  providers that are not bundled.
  --force         Export into a folder that already has files.
  -h, --help      Print this text.
  -v, --version   Print the version.

Exit status: 0 for success, 1 for errors in the configuration or for what
--strict or --fail-on asks, 2 for a wrong call or a refused input.`;

const OPTIONS = {
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
  port: { type: "string" },
  "no-open": { type: "boolean" },
  json: { type: "boolean" },
  schema: { type: "string", multiple: true },
  format: { type: "string" },
  view: { type: "string" },
  "saved-view": { type: "string" },
  environment: { type: "string" },
  theme: { type: "string" },
  strict: { type: "boolean" },
  recursive: { type: "boolean" },
  against: { type: "string" },
  plan: { type: "string" },
  state: { type: "string" },
  "fail-on": { type: "string" },
  to: { type: "string" },
  out: { type: "string" },
  force: { type: "boolean" },
  "var-file": { type: "string", multiple: true },
  var: { type: "string", multiple: true },
  mock: { type: "string", multiple: true },
} as const;

const INPUTS = ["var-file", "var", "mock"];

/** The formats that only a view has. */
const PICTURE_FORMATS = new Set(["svg", "png", "drawio"]);

const OPTIONS_OF = {
  serve: ["port", "no-open"],
  validate: ["json", "format", "strict", "recursive", "schema", ...INPUTS],
  preview: ["json", "schema", ...INPUTS],
  graph: ["view", "saved-view", "environment", "theme", "format", "out", "schema", ...INPUTS],
  diff: ["against", "plan", "state", "format", "json", "theme", "fail-on", "out", "schema", ...INPUTS],
  export: ["to", "out", "force", "schema"],
};

export function parseCommand(args: readonly string[]): Command {
  const { values, positionals, tokens } = readOptions(args);
  if (values.help) return { name: "help" };
  if (values.version) return { name: "version" };

  const [first] = positionals;
  const name = commandOf(positionals, Object.keys(values));
  const [given, extra] = positionals.slice(name === "serve" ? 0 : 1);
  if (extra !== undefined) {
    if (name !== "serve") throw usageError(`${name} takes one folder.`);
    throw usageError(
      isCommand(extra)
        ? `The command comes before the folder: groundplan ${extra} ${first}.`
        : `There is no command "${first}".`,
    );
  }
  const stray = Object.keys(values).find((option) => !OPTIONS_OF[name].includes(option));
  if (stray && name === "serve" && given !== undefined && !existsSync(given))
    throw usageError(`There is no command "${given}".`);
  if (stray) throw usageError(`--${stray} is not an option of ${name === "serve" ? "the server" : name}.`);

  if (values.out === "" && name !== "export") throw usageError("--out needs the name of the file to write.");

  const dir = given ?? ".";
  // As `--plan -` is standard input.
  const out = values.out === "-" ? undefined : values.out;
  const schemaFiles = values.schema ?? [];
  const variables = tokens.flatMap((token) =>
    token.kind === "option" && (token.name === "var" || token.name === "var-file")
      ? [{ option: token.name, value: token.value ?? "" }]
      : [],
  );
  const inputs = { variables, mockFiles: values.mock ?? [] };
  switch (name) {
    case "serve":
      return { name, dir: given, port: portOf(values.port), open: !values["no-open"] };
    case "validate": {
      const { strict = false, recursive = false } = values;
      return {
        name,
        dir,
        format: formatOf(values, VALIDATE_FORMATS, "text"),
        strict,
        recursive,
        schemaFiles,
        ...inputs,
      };
    }
    case "diff":
      return { name, dir, ...diffOptions(values), out, schemaFiles, ...inputs };
    case "preview":
      return { name, dir, json: values.json ?? false, schemaFiles, ...inputs };
    case "graph":
      return { name, dir, ...pictureOptions(values), out, schemaFiles, ...inputs };
    case "export": {
      const to = oneOf("--to", values.to, EXPORT_TARGETS);
      if (!values.out) throw usageError("export needs --out, the folder to write.");
      return { name, dir, to, out: values.out, force: values.force ?? false, schemaFiles };
    }
  }
}

/** `--json` is short for `--format json`. */
function formatOf<T extends string>(
  { json, format }: Parsed["values"],
  choices: readonly T[],
  fallback: T,
): T {
  if (json && format !== undefined && format !== "json")
    throw usageError(`--json doesn't go with --format ${format}.`);
  return oneOf("--format", json ? "json" : (format ?? fallback), choices);
}

function diffOptions(
  values: Parsed["values"],
): Pick<DiffOptions, "baseline" | "format" | "theme" | "failOn"> {
  const { against, plan, state, out = "", "fail-on": failOn } = values;
  const given = (
    [
      ["ref", against],
      ["plan", plan],
      ["state", state],
    ] as const
  ).flatMap(([kind, name]) => (name === undefined ? [] : { kind, name }));
  const [baseline, other] = given;
  if (!baseline?.name || other)
    throw usageError("diff needs exactly one of --against REF, --plan FILE and --state FILE.");
  const extension = extname(out).slice(1).toLowerCase().replace(/^md$/, "markdown");
  return {
    baseline,
    format: formatOf(values, DIFF_FORMATS, DIFF_FORMATS.find((each) => each === extension) ?? "text"),
    theme: oneOf("--theme", values.theme ?? "light", THEMES),
    failOn: failOn === undefined ? undefined : oneOf("--fail-on", failOn, ["destroy"] as const),
  };
}

function pictureOptions(
  values: Parsed["values"],
): Pick<GraphOptions, "view" | "format" | "theme" | "savedView" | "environment"> {
  const { out = "", environment, "saved-view": savedView } = values;
  const extension = extname(out).slice(1).toLowerCase().replace(/^mmd$/, "mermaid");
  const named = GRAPH_FORMATS.find(
    (each) => each === extension && (values.view || PICTURE_FORMATS.has(each)),
  );
  const format = oneOf("--format", values.format ?? named ?? "json", GRAPH_FORMATS);
  const given =
    values.view ??
    (savedView !== undefined ? "architecture" : PICTURE_FORMATS.has(format) ? "blocks" : undefined);
  const view = given === undefined ? undefined : oneOf("--view", given, GRAPH_VIEWS);
  if (savedView !== undefined && view !== "architecture")
    throw usageError("--saved-view goes only with --view architecture.");
  if (environment !== undefined && (view === undefined || view === "repository"))
    throw usageError("--environment needs --view blocks or --view architecture.");
  return { view, format, theme: oneOf("--theme", values.theme ?? "light", THEMES), savedView, environment };
}

function isCommand(word: string): boolean {
  return word !== "serve" && Object.hasOwn(OPTIONS_OF, word);
}

function commandOf([first, ...rest]: readonly string[], options: readonly string[]): keyof typeof OPTIONS_OF {
  if (first === "validate" || first === "graph" || first === "export") return first;
  if (first !== "preview" && first !== "diff") return "serve";
  // Before there was such a command, this call served a folder of that name, and it still does.
  const servesFolder =
    rest.length === 0 &&
    options.every((option) => OPTIONS_OF.serve.includes(option)) &&
    statSync(first, { throwIfNoEntry: false })?.isDirectory();
  return servesFolder ? "serve" : first;
}

type Parsed = ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true; tokens: true }>>;

function readOptions(given: readonly string[]): Parsed {
  // Terraform spells long options with one dash, and its users' fingers do too.
  const args = given.map((arg) =>
    Object.hasOwn(OPTIONS, /^-([\w-]+)/.exec(arg)?.[1] ?? "") ? `-${arg}` : arg,
  );
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true, tokens: true });
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // Node would take `-no-color` for eight short options, and name only the first.
    const long = args
      .map((arg) => /^-[a-z][\w-]+/.exec(arg)?.[0])
      .find((arg) => arg && error.message.startsWith(`Unknown option '${arg.slice(0, 2)}'`));
    if (long === "-chdir") throw usageError("There is no -chdir. Name the folder after the command.");
    if (long) throw usageError(`Unknown option '${long}'.`);
    const [firstSentence] = error.message.split(/\.\s/);
    throw usageError(`${firstSentence}.`);
  }
}

function portOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw usageError(`--port takes a number from 0 to 65535, not "${text}".`);
}

function oneOf<T extends string>(option: string, text: string | undefined, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === text);
  if (choice) return choice;
  const found = text === undefined ? "" : `, not "${text}"`;
  throw usageError(`${option} must be one of ${choices.join(", ")}${found}.`);
}

function usageError(message: string): InputError {
  return new InputError(`${message} See groundplan --help.`);
}
