import { version } from "../../package.json";
import { InputError } from "../io/input-error";
import { parseCommand, USAGE } from "./arguments";
import type { Command, ExitStatus } from "./commands";
import { causeOf, errorCode } from "./folder/system-error";

async function run(command: Command): Promise<ExitStatus> {
  switch (command.name) {
    case "help":
      console.log(USAGE);
      return 0;
    case "version":
      console.log(version);
      return 0;
    case "serve":
      return (await import("./serve")).runServe(command);
    case "validate":
      return (await import("./validate")).runValidate(command);
    case "preview":
      return (await import("./preview")).runPreview(command);
    case "graph":
      return (await import("./graph")).runGraph(command);
    case "diff":
      return (await import("./diff")).runDiff(command);
    case "export":
      return (await import("./export")).runExport(command);
  }
}

export async function main(args: readonly string[]): Promise<ExitStatus> {
  try {
    return await run(parseCommand(args));
  } catch (error) {
    // Anything but a refusal or a failed system call is our own fault, and its stack is worth printing.
    const expected = error instanceof InputError || (error instanceof Error && "syscall" in error);
    console.error("groundplan:", expected ? error.message : error);
    return 2;
  }
}

/** Runs the process's own command. */
export async function start(): Promise<void> {
  process.stdout.on("error", (error) => {
    // A reader such as `head` may close the pipe before everything is printed.
    if (errorCode(error) === "EPIPE") return;
    console.error(`groundplan: Can't write the output: ${causeOf(error)}.`);
    process.exit(2);
  });
  process.exitCode = await main(process.argv.slice(2));
}
