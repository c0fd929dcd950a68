/** What each refactoring asks for, and the operation that the answers make. */
import type { EditContext, Operation } from "../../edit/operations/types";
import { freeName } from "../../edit/operations/append";
import { describeBlocks } from "../../edit/operations/delete-blocks";
import { countShapeOf, countToForEach } from "../../edit/refactor/count-to-for-each";
import {
  argumentPaths,
  extractLocal,
  localNameFor,
  repeatsOf,
  whyNotLocal,
} from "../../edit/refactor/extract-local";
import { extractModule, moveIntoModule } from "../../edit/refactor/move-down";
import { inlineModule, isOnlyUse, moveOutOfModule } from "../../edit/refactor/move-up";
import { canRelocate } from "../../edit/refactor/relocation";
import { makeRepeat } from "../../edit/refactor/repeat";
import { importObject, stopManaging } from "../../edit/refactor/state-blocks";
import { literalValue, stringValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { pathText } from "../../hcl/path";
import { environmentsReaching } from "../../ide/environments/preview-inputs";
import { isLocalSource, sourceOf } from "../../terraform/module-calls";
import { callsIn } from "../../terraform/module-tree";
import { hasState } from "../../terraform/moves";
import { baseName } from "../../terraform/paths";
import type { Block } from "../../terraform/types";
import { counted } from "../../terraform/wording";
import { currentPreview } from "../state/preview";
import { usePreviewSettings } from "../state/preview-settings";
import type { RefactoringKind, RefactoringRequest } from "../state/refactorings";

export type Field = { readonly name: string; readonly label: string } & (
  | { readonly kind: "text"; readonly value: string; readonly placeholder?: string }
  | { readonly kind: "choice"; readonly value: string; readonly options: readonly string[] }
  | { readonly kind: "flag"; readonly value: boolean }
);

export type Answers = Readonly<Record<string, string | boolean>>;

export interface Form {
  readonly title: string;
  readonly description: string;
  /** What the main button says. */
  readonly verb: string;
  readonly fields: readonly Field[];
  readonly operation: Operation;
  /** The form is not filled in yet, so a refusal is a hint and no fault. */
  readonly isIncomplete?: boolean;
  /** The instance that is imported, which the forecast must not take to exist already. */
  readonly imports?: string;
}

/** Collects a form's fields as it reads their values. */
class Questions {
  readonly fields: Field[] = [];

  constructor(private readonly answers: Answers) {}

  text(name: string, label: string, initial: string, placeholder = ""): string {
    const value = String(this.answers[name] ?? initial);
    this.fields.push({ kind: "text", name, label, value, placeholder });
    return value.trim();
  }

  choice(name: string, label: string, options: readonly string[], initial = options[0] ?? ""): string {
    const value = options.find((option) => option === this.answers[name]) ?? initial;
    if (options.length > 0) this.fields.push({ kind: "choice", name, label, value, options });
    return value;
  }

  flag(name: string, label: string): boolean {
    const value = this.answers[name] !== false;
    this.fields.push({ kind: "flag", name, label, value });
    return value;
  }

  moved(blocks: readonly Block[]): boolean {
    return !blocks.some(hasState) || this.flag("moved", "Write moved blocks");
  }
}

interface Subject {
  readonly context: EditContext;
  readonly request: RefactoringRequest;
  readonly blocks: readonly Block[];
  /** The first of them. */
  readonly block: Block;
  readonly ask: Questions;
}

/** Text as it is typed, or as Terraform would have it: in quotes. */
function unquoted(typed: string): string {
  return stringValue(parseExpression(typed).expression) ?? typed;
}

/** `a, b`, or a list as Terraform would have it. */
function keysIn(typed: string): string[] {
  const items = literalValue(parseExpression(typed.startsWith("[") ? typed : `[${typed}]`).expression);
  if (Array.isArray(items) && items.every((item) => typeof item === "string")) return items;
  return typed
    .replace(/^\[|,?\s*\]?$/g, "")
    .split(",")
    .map((key) => unquoted(key.trim()));
}

function describeMovable(blocks: readonly Block[]): string {
  return describeBlocks(blocks.filter(canRelocate));
}

function stayingNote(blocks: readonly Block[]): string {
  return blocks.every(canRelocate) ? "" : " Variables, outputs and settings stay.";
}

/** The name of the file that the blocks share, or of the first of them that has a telling one. */
function moduleNameFor({ module }: EditContext, blocks: readonly Block[]): string {
  const [first, ...others] = blocks.filter(({ kind }) => kind === "resource" || kind === "module");
  const file =
    first && others.every((each) => each.file === first.file) ? baseName(first.file).replace(/\..*/, "") : "";
  const names = [others.length > 0 ? file : "", first?.name ?? "", first?.type.replace(/^[^_]+_/, "") ?? ""];
  return freeName(
    module,
    "module",
    "",
    names.find((name) => /^(?!(main|this|default|example)$)[a-z][\w-]*$/i.test(name)) ?? "part",
  );
}

function everyEnvironment(context: EditContext): ReturnType<typeof environmentsReaching> {
  const { files } = usePreviewSettings.getState();
  return environmentsReaching(context).map((each) => ({ ...each, files }));
}

const FORMS: Record<RefactoringKind, (subject: Subject) => Omit<Form, "fields">> = {
  "extract-module"({ context, request, blocks, ask }) {
    const name = ask.text("name", "Module name", moduleNameFor(context, blocks));
    const folder = ask.text("folder", "Folder", "", `modules/${name}`) || undefined;
    return {
      title: "Extract a module",
      description: `Moves ${describeMovable(blocks)} into a new module, with the variables and outputs that it needs.${stayingNote(blocks)}`,
      verb: "Extract",
      operation: extractModule(request.blocks, { name, folder, moved: ask.moved(blocks) }),
      isIncomplete: name === "",
    };
  },

  "move-in"({ context: { project, module }, request, blocks, ask }) {
    const calls = callsIn(module).filter((call) => !blocks.includes(call));
    const local = calls.find((call) => isLocalSource(sourceOf(project, call) ?? ""));
    const call = ask.choice(
      "call",
      "Module",
      calls.map(({ address }) => address),
      (local ?? calls[0])?.address,
    );
    return {
      title: "Move into a module",
      description: `Moves ${describeMovable(blocks)} into a module that this one calls.${stayingNote(blocks)}`,
      verb: "Move",
      operation: moveIntoModule(request.blocks, call, { moved: ask.moved(blocks) }),
    };
  },

  "move-out": ({ request, blocks, ask }) => ({
    title: "Move out of this module",
    description: `Moves ${describeMovable(blocks)} to the module that calls this one.${stayingNote(blocks)}`,
    verb: "Move",
    operation: moveOutOfModule(request.blocks, { moved: ask.moved(blocks) }),
  }),

  inline({ context, block, ask }) {
    const deleteFiles =
      isOnlyUse(context, block) && ask.flag("deleteFiles", "Delete the module's Terraform files");
    return {
      title: `Inline ${block.address}`,
      description: "Replaces the call with the module's blocks.",
      verb: "Inline",
      operation: inlineModule(block.id, {
        deleteFiles,
        moved: ask.moved([block]),
        environments: everyEnvironment(context),
      }),
    };
  },

  repeat({ context, block, ask }) {
    const isCount = ask.choice("argument", "Repeat with", ["count", "for_each"]) === "count";
    const code = isCount
      ? ask.text("count", "count", "2")
      : ask.text("for_each", "for_each", `toset(["${block.name}"])`);
    const how = isCount
      ? ({ argument: "count" } as const)
      : ({
          argument: "for_each",
          key: unquoted(ask.text("key", "Key of the existing object", block.name)),
        } as const);
    return {
      title: `Make ${block.address} repeat`,
      description: `The object that exists becomes ${isCount ? "the first instance" : "the instance with that key"}, and references go on reading it.`,
      verb: "Apply",
      operation: makeRepeat(block.id, {
        ...how,
        code,
        moved: ask.moved([block]),
        environments: everyEnvironment(context),
      }),
      isIncomplete: code === "",
    };
  },

  "for-each"({ context, block, ask }) {
    const shape = countShapeOf(block);
    const length = shape?.kind === "number" ? Math.min(shape.length, 1000) : 0;
    const initial =
      length === 1 ? "this" : Array.from({ length }, (_, index) => `${block.name}-${index + 1}`).join(", ");
    const keys = length > 0 ? ask.text("keys", "Keys, in order, with commas between", initial) : undefined;
    return {
      title: "Turn count into for_each",
      description: `The instances of ${block.address} get keys, so that removing one no longer shifts the others.`,
      verb: "Apply",
      operation: countToForEach(block.id, {
        keys: keys === undefined ? undefined : keysIn(keys),
        moved: ask.moved([block]),
        environments: everyEnvironment(context),
      }),
    };
  },

  import({ block, ask }) {
    const { preview, instance } = currentPreview();
    const addresses = instance.instancesOf(block.address).map(({ address }) => address);
    const [first = block.address] = addresses;
    // Where the keys are not known, the user says which is meant.
    const isListed = addresses.length > 1 && addresses.length <= 200;
    const id = unquoted(ask.text("id", "ID of the existing object", ""));
    const to = isListed ? ask.choice("to", "Instance", addresses) : ask.text("to", "Instance", first);
    return {
      title: "Import an existing object",
      description:
        "The next apply takes the object into the state in place of creating it. Its provider's documentation gives the form of the ID.",
      verb: "Add the import",
      operation: importObject({ root: preview.root.dir, to, id }),
      isIncomplete: id === "",
      imports: to,
    };
  },

  remove: ({ request, blocks }) => ({
    title: `Stop managing ${describeBlocks(blocks.filter(hasState))}`,
    description:
      "A removed block takes the place of the code. Terraform forgets the objects, and doesn't destroy them.",
    verb: "Stop managing",
    operation: stopManaging(request.blocks),
  }),

  "extract-local"({ context, request, block, ask }) {
    const paths = request.path
      ? [request.path]
      : argumentPaths(block.body).filter((each) => !whyNotLocal(context, block, each));
    const chosen = ask.choice("path", "Argument", paths.map(pathText));
    const path = paths.find((each) => pathText(each) === chosen) ?? [];
    const name = paths.length > 0 ? ask.text("name", "Name", localNameFor(context, block, path)) : "";
    const others = repeatsOf(context, block, path).length;
    const everywhere =
      others > 0 && ask.flag("everywhere", `Also replace ${counted(others, "other use")} of this value`);
    return {
      title: "Extract a local",
      description: `Gives a value of ${block.address} a name.`,
      verb: "Extract",
      operation: extractLocal(block.id, path, { name, everywhere }),
      isIncomplete: name === "",
    };
  },
};

const TAKE_PARTS = new Set<RefactoringKind>(["extract-module", "move-in", "move-out", "remove"]);

/** There is none once the blocks are gone. */
export function formOf(context: EditContext, asked: RefactoringRequest, answers: Answers): Form | undefined {
  const ask = new Questions(answers);
  const parts = TAKE_PARTS.has(asked.kind)
    ? (asked.parts ?? []).filter((id) => !asked.blocks.includes(id))
    : [];
  const withParts = parts.length > 0 && ask.flag("parts", `Include ${counted(parts.length, "folded block")}`);
  const request = withParts ? { ...asked, blocks: [...asked.blocks, ...parts] } : asked;
  const blocks = request.blocks.flatMap((id) => context.module.byId.get(id) ?? []);
  const [block] = blocks;
  return block && { ...FORMS[request.kind]({ context, request, blocks, block, ask }), fields: ask.fields };
}
