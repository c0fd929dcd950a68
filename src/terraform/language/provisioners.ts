import { body, optional, repeated, required, single } from "./build";
import { type ArgumentSchema, type BodySchema, type ChildSchema, OPEN_BODY } from "./types";

export const CONNECTION = single({ ...OPEN_BODY, description: "How provisioners reach the machine." });

function keyword(description: string, values: readonly string[]): ArgumentSchema {
  return optional("string", description, { syntax: "keyword", rules: [{ kind: "one-of", values }] });
}

function provisioner(description: string, attributes: Readonly<Record<string, ArgumentSchema>>): BodySchema {
  const when = keyword("Whether it runs on creation or on destruction.", ["create", "destroy"]);
  const onFailure = keyword("Whether a failure stops the run.", ["continue", "fail"]);
  return body({ ...attributes, when, on_failure: onFailure }, { connection: CONNECTION }, { description });
}

/** For where Terraform doesn't look into a provisioner's own arguments, as in a `removed` block. */
export const ANY_PROVISIONER = repeated(
  { ...provisioner("A command to run, or a file to copy.", {}), open: true },
  { labels: ["type"] },
);

const BUILT_IN = {
  "local-exec": provisioner("Runs a command on the machine that runs Terraform.", {
    command: required("string", "The command to run."),
    working_dir: optional("string", "The folder to run it in."),
    interpreter: optional(["list", "string"], "The program that is given the command, with its arguments."),
    environment: optional(["map", "string"], "Further environment variables."),
    quiet: optional("bool", "Don't print the command."),
  }),
  "remote-exec": provisioner("Runs commands on the resource, over its connection.", {
    inline: optional(["list", "string"], "The commands to run, in order."),
    script: optional("string", "A local script to copy there and run."),
    scripts: optional(["list", "string"], "Local scripts to copy there and run, in order."),
  }),
  file: provisioner("Copies a file or folder to the resource, over its connection.", {
    destination: required("string", "The path on the resource."),
    source: optional("string", "The local file or folder."),
    content: optional("string", "The text to write, in place of a source."),
  }),
};

export const PROVISIONER: ChildSchema = { ...ANY_PROVISIONER, byLabel: new Map(Object.entries(BUILT_IN)) };
