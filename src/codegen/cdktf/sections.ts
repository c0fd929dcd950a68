// Turns a module's blocks into statements, one section for each block or group of blocks.
import { endOfLine } from "../../hcl/comments";
import type { PackId, TypeSchema } from "../../schema/types";
import { pushTo } from "../../terraform/cache";
import { layersOf } from "../../terraform/overrides";
import { providerNameOf } from "../../terraform/providers/requirements";
import type { Block, Module } from "../../terraform/types";
import { blockProblem, type ExportProblem, problemAt } from "../problems";
import { blockType, boundProvider } from "./bindings";
import { blockEntries, requirePlainName } from "./entries";
import { bodyJson } from "./json-body";
import { moduleStatements } from "./module-calls";
import { localStatements, outputStatements, variableStatements } from "./named-values";
import { inDependencyOrder } from "./order";
import { providerStatements, untypedProviderStatements } from "./providers";
import { commentsBetween, withComments } from "./comments";
import { resourceStatements } from "./resources";
import { settingsStatements } from "./settings";
import { UnsupportedError, type Stack } from "./stack";
import { overrideStatement } from "./typed-body";
import type { Statement } from "./syntax";
import { misreadJson, warningsAbout } from "./warnings";

export interface Translation {
  readonly sections: readonly (readonly Statement[])[];
  /** The comments that belong to no block. */
  readonly closingComments: readonly string[];
  /** The providers whose bindings it imports, by local name. */
  readonly packs: ReadonlyMap<string, PackId>;
  /** The blocks that have to stay HCL. */
  readonly kept: readonly Block[];
  readonly problems: readonly ExportProblem[];
  readonly warnings: readonly ExportProblem[];
}

/** A local shares its `locals` block with others, and takes the comments up to the end of its own line. */
function commentsOf({ segment, syntax }: Block): string[] {
  const siblings = segment.item?.kind === "block" && segment.item !== syntax ? segment.item.body.items : [];
  const index = siblings.indexOf(syntax);
  const endOf = (item = siblings[index]): number => (item ? (endOfLine(segment.text, item) ?? item.end) : 0);
  const last = index === siblings.length - 1;
  return commentsBetween(
    segment,
    index > 0 ? endOf(siblings[index - 1]) : 0,
    last ? segment.text.length : endOf(),
  );
}

function closingComments({ files }: Module): string[] {
  return files.flatMap(({ syntax, blocks }) => {
    const owned = new Set(blocks.map((block) => block.segment));
    return syntax.segments.flatMap((segment) =>
      owned.has(segment) || segment.error ? [] : commentsBetween(segment, 0, segment.text.length),
    );
  });
}

/** An override replaces an earlier one of the same path, so these blocks are written together. */
function groupKey(block: Block, stack: Stack): string | Block {
  if (block.kind === "moved" || block.kind === "import" || block.kind === "removed") return block.kind;
  return block.kind === "provider" && !boundProvider(stack, block.type) ? `provider.${block.type}` : block;
}

function statementsOf(block: Block, group: readonly Block[], stack: Stack): Statement[] {
  requirePlainName(block.name);
  switch (block.kind) {
    case "resource":
    case "data":
      requirePlainName(block.type);
      return resourceStatements(block, stack);
    case "variable":
      return variableStatements(block, stack);
    case "local":
      return localStatements(block, stack);
    case "output":
      return outputStatements(block, stack);
    case "module":
      return moduleStatements(block, stack);
    case "provider": {
      requirePlainName(block.type);
      const schema = boundProvider(stack, block.type);
      if (!schema) return untypedProviderStatements(block.type, group, stack);
      return providerStatements(block.address, schema, stack, blockEntries(block, stack, schema));
    }
    case "ephemeral":
    case "check": {
      const path = block.kind === "check" ? ["check", block.name] : ["ephemeral", block.type, block.name];
      return [
        overrideStatement({
          path,
          value: bodyJson(blockEntries(block, stack, blockType(block, stack).schema)),
        }),
      ];
    }
    case "moved":
    case "import":
    case "removed": {
      const items = group.flatMap((each) =>
        withComments([{ value: bodyJson(blockEntries(each, stack)) }], commentsOf(each)),
      );
      return [overrideStatement({ path: [block.kind], value: { kind: "array", items } })];
    }
    default:
      throw new UnsupportedError(
        `the library has nothing for ${JSON.stringify(block.type)} written this newPath`,
      );
  }
}

/** The library wants a construct for each provider in use, where Terraform would imply an empty one. */
function impliedProviders(blocks: readonly Block[], stack: Stack): string[] {
  const configured = new Set(blocks.filter((block) => block.kind === "provider").map((block) => block.type));
  const used = blocks
    .filter((block) => blockType(block, stack).bound)
    .flatMap((block) => providerNameOf(stack.module, block) ?? []);
  return [...new Set(used)].filter((name) => !configured.has(name));
}

function boundProviders(names: readonly string[], stack: Stack): Map<string, TypeSchema> {
  return new Map(
    names.flatMap((name) => {
      const schema = boundProvider(stack, name);
      return schema ? [[name, schema] as const] : [];
    }),
  );
}

function skippedBlocks({ project, module }: Stack): ExportProblem[] {
  const errors = module.files.flatMap(({ path, syntax }) =>
    syntax.errors.map((span) =>
      problemAt(
        project,
        { file: path, span },
        `Left out for a syntax error: ${span.summary}. ${span.detail}`,
      ),
    ),
  );
  const duplicates = module.blocks
    .filter(
      (block) =>
        !block.damaged &&
        !block.override &&
        block.kind !== "terraform" &&
        module.byAddress.get(block.address) !== block,
    )
    .map((block) => blockProblem(project, block, `Left out: ${block.address} is declared twice.`));
  return [...errors, ...duplicates];
}

export function translate(stack: Stack): Translation {
  const { project, module } = stack;
  const problems = skippedBlocks(stack);
  const kept: Block[] = [];
  const section = (blocks: readonly Block[], make: () => Statement[]): Statement[] => {
    const layers = [...new Set(blocks.flatMap((block) => layersOf(module, block)))];
    try {
      return withComments(make(), layers.flatMap(commentsOf));
    } catch (error) {
      if (!(error instanceof UnsupportedError)) throw error;
      kept.push(...layers);
      problems.push(
        ...blocks.map((block) =>
          blockProblem(project, block, `This block stays HCL, beside the stack: ${error.message}.`),
        ),
      );
      return [];
    }
  };

  const blocks = inDependencyOrder(
    module,
    [...module.byAddress.values()].filter((block) => !block.damaged && block.kind !== "terraform"),
  );
  const implied = impliedProviders(blocks, stack);
  const configured = blocks.filter((block) => block.kind === "provider").map((block) => block.type);
  const bound = boundProviders([...implied, ...configured], stack);
  const settings = module.blocks.filter((block) => block.kind === "terraform" && !block.damaged);
  const groups = new Map<string | Block, Block[]>();
  for (const block of blocks) pushTo(groups, groupKey(block, stack), block);
  const sections = [
    section(settings, () => settingsStatements(settings, stack, new Set(bound.keys()))),
    ...[...bound].map(([name, schema]) =>
      implied.includes(name) ? providerStatements(`provider.${name}`, schema, stack) : [],
    ),
    ...[...groups.values()].map((group) =>
      section(group, () => (group[0] ? statementsOf(group[0], group, stack) : [])),
    ),
  ];
  return {
    sections: sections.filter((statements) => statements.length > 0),
    closingComments: closingComments(module),
    packs: new Map([...bound].map(([name, schema]) => [name, schema.pack])),
    kept,
    problems: [...problems, ...misreadJson(blocks, stack)],
    warnings: warningsAbout(
      blocks.filter((block) => !kept.includes(block)),
      stack,
    ),
  };
}
