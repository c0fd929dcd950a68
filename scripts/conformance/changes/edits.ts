/** The edits that people make to a configuration. Each changes it in place. */
import { movedBlockText } from "../../../src/terraform/changes/preventing-moves";
import type { Random } from "../../sweep/random";
import {
  argumentNames,
  type Call,
  type Configuration,
  isManaged,
  type Module,
  one,
  randomArgument,
  randomRepetition,
  randomResource,
  randomTerm,
  randomText,
  type Reach,
  type Repetition,
  type Resource,
  type Term,
} from "./configurations";
import { addressOf, keysOf } from "./print";

interface Chosen {
  readonly random: Random;
  readonly configuration: Configuration;
  readonly module: Module;
  readonly resource: Resource;
  readonly reach: Reach;
  readonly call: Call;
  /** A name that nothing has. */
  readonly fresh: string;
}

function termsIn(term: Term | string): Term[] {
  if (typeof term === "string") return [];
  return [
    term,
    ...(term.kind === "form" ? term.parts : term.kind === "local" ? [term.inner] : []).flatMap(termsIn),
  ];
}

function move(module: Module, from: string, to: string): void {
  module.extras.push(movedBlockText({ from, to }));
}

/** Moves the instances that are gone to those that are new, in order. */
function repeatOtherwise(
  { random, module }: Pick<Chosen, "random" | "module">,
  block: { repetition: Repetition },
  address: string,
  moves: boolean,
): void {
  const old = keysOf(block.repetition);
  block.repetition = random.below(8) === 0 ? { count: 0 } : randomRepetition(random);
  const now = keysOf(block.repetition);
  const added = now.filter((key) => !old.includes(key));
  for (const [i, key] of old.filter((each) => !now.includes(each)).entries())
    if (moves && added[i] !== undefined) move(module, address + key, address + added[i]);
}

/** Rewrites a term without changing its value. */
function rewrite({ random, resource, fresh }: Chosen): void {
  const form = random.pick(
    [...resource.arguments.values()].flatMap(termsIn).filter((term) => term.kind === "form"),
  );
  const inner = form?.parts[0];
  if (!form || !inner) return;
  const canBeLocal = termsIn(inner).every(({ kind }) => kind !== "key");
  const pattern = one(random, [
    '"${$0}"',
    "($0)",
    "[$0][0]",
    "{ k = $0 }.k",
    'true ? $0 : ""',
    "tostring($0)",
  ]);
  form.parts[0] =
    canBeLocal && random.below(2) === 0
      ? { kind: "local", name: fresh, inner }
      : { kind: "form", pattern: `(${pattern})`, parts: [inner] };
}

const EDITS: Readonly<Record<string, (chosen: Chosen) => void>> = {
  "change an argument": ({ random, resource, reach }) =>
    randomArgument(random, resource, one(random, argumentNames(resource)), reach),
  "change some text": ({ random, resource }) => {
    const text = random.pick(
      [...resource.arguments.values()].flatMap(termsIn).filter((term) => term.kind === "text"),
    );
    if (text) Object.assign(text, randomText(random));
  },
  "rewrite an expression": rewrite,
  "add a resource": ({ random, module, configuration, fresh }) => {
    const calls = module === configuration.top ? configuration.calls : [];
    module.resources.push(randomResource(random, fresh, { resources: module.resources, calls }));
  },
  "remove a resource": ({ random, module, resource }) => {
    module.resources.splice(module.resources.indexOf(resource), 1);
    if (isManaged(resource) && random.below(2) === 0)
      module.extras.push(
        `removed {\nfrom = ${addressOf(resource)}\nlifecycle { destroy = ${random.below(3) === 0} }\n}`,
      );
  },
  "rename a resource": ({ random, module, resource, fresh }) => {
    const old = addressOf(resource);
    resource.name = fresh;
    const roll = isManaged(resource) ? random.below(3) : 0;
    if (roll === 1) move(module, old, addressOf(resource));
    if (roll !== 2) return;
    move(module, `${old}_between`, addressOf(resource));
    move(module, old, `${old}_between`);
  },
  "repeat a resource otherwise": (chosen) =>
    repeatOtherwise(
      chosen,
      chosen.resource,
      addressOf(chosen.resource),
      isManaged(chosen.resource) && chosen.random.below(2) === 0,
    ),
  "change a lifecycle": ({ random, resource, reach }) => {
    const { ignored, triggers, createBeforeDestroy } = randomResource(random, "", reach, resource.type);
    const name = one(random, argumentNames(resource));
    Object.assign(resource, {
      ignored: ignored.length > 0 ? ignored : [name],
      triggers,
      createBeforeDestroy,
    });
    randomArgument(random, resource, name, reach);
  },
  "change a module's input": ({ random, call, configuration: { top } }) => {
    call.input = randomTerm(random, {
      resources: top.resources.filter(({ name }) => /^r[01]$/.test(name)),
      calls: [],
    });
  },
  "change a module's output": ({ random, configuration }) => {
    configuration.output = randomTerm(random, { resources: configuration.child.resources, calls: [] });
  },
  "rename a call": ({ random, configuration: { top }, call, fresh }) => {
    if (random.below(3) > 0) move(top, `module.${call.name}`, `module.${fresh}`);
    call.name = fresh;
  },
  "repeat a call otherwise": ({ random, configuration: { top }, call }) =>
    repeatOtherwise({ random, module: top }, call, `module.${call.name}`, random.below(2) === 0),
  "move a resource into the module": ({ configuration: { top, child }, resource, call }) => {
    const [key] = keysOf(call.repetition);
    if (
      !top.resources.includes(resource) ||
      key === undefined ||
      [...resource.arguments.values()].flatMap(termsIn).some(({ kind }) => kind === "output")
    )
      return;
    child.resources.push(...top.resources.splice(top.resources.indexOf(resource), 1));
    if (isManaged(resource))
      move(top, addressOf(resource), `module.${call.name}${key}.${addressOf(resource)}`);
  },
  "import an object": ({ random, configuration: { top, imports }, fresh }) => {
    const resource = randomResource(random, fresh, { resources: [], calls: [] }, "random_integer");
    resource.arguments.clear();
    resource.arguments.set("min", "1").set("max", "9");
    top.resources.push({ ...resource, repetition: undefined });
    imports.push(`import {\nto = $.${addressOf(resource)}\nid = "5,1,9"\n}\n`);
  },
};

/** Makes one edit, and gives its name. */
export function randomEdit(random: Random, configuration: Configuration, fresh: string): string {
  const { top, child, calls } = configuration;
  const module = random.below(3) === 0 && child.resources.length > 0 ? child : top;
  const resource = one(random, module.resources);
  const position = module.resources.indexOf(resource);
  const reach = {
    resources: module.resources.slice(0, position),
    calls: module === top && /^r[23]$/.test(resource.name) ? calls : [],
  };
  const name = one(random, [
    ...Object.keys(EDITS),
    "change an argument",
    "change an argument",
    "change some text",
  ]);
  EDITS[name]?.({ random, configuration, module, resource, reach, call: one(random, calls), fresh });
  return name;
}
