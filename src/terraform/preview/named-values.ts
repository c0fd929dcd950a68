/** Variables, locals and outputs. */
import type { Expression } from "../../hcl/ast";
import { literalValue } from "../../hcl/literal";
import { parseExpression } from "../../hcl/parse";
import { attributeOf } from "../../hcl/path";
import { evaluate } from "../eval/evaluate";
import { conform } from "../eval/variables";
import { MODULE_META } from "../language/meta-arguments";
import { type Variable, variableOfLayers } from "../language/variables";
import type { Block } from "../types";
import { isPrimitive } from "../values/cty";
import { Mismatch } from "../values/fault";
import { derivedFrom, SENSITIVE, withMarks } from "../values/marks";
import { type Input, isKnown, string, UNKNOWN, unknown, type Value } from "../values/value";
import { keyText, ONLY_INSTANCE } from "./addresses";
import { configuredItems } from "./body";
import { sameEntries, sameEvaluated } from "./equality";
import { iterationsOf, placeholderOf } from "./expansion";
import { assumedFor, missingFor, originOf, readFrom, withSource } from "./tracing";
import type { Evaluated, Evaluator, Iteration, ModuleCall, ModuleInstance, RootValue } from "./types";

export const UNEVALUATED: Evaluated = { value: UNKNOWN };

function effective(
  layers: readonly Block[],
  name: string,
): { holder: Block; expression: Expression } | undefined {
  const holder = layers.findLast(({ body }) => attributeOf(body, name));
  const expression = holder && attributeOf(holder.body, name)?.value;
  return expression && { holder, expression };
}

/** Ephemeral values are as often secrets as sensitive ones, so both are masked. */
export function isSecret(layers: readonly Block[]): boolean {
  return ["sensitive", "ephemeral"].some((name) => {
    const flag = effective(layers, name);
    return flag !== undefined && ![false, "false"].includes(literalValue(flag.expression) as boolean);
  });
}

function evaluateWritten(
  module: ModuleInstance,
  evaluator: Evaluator,
  { holder, expression }: { holder: Block; expression: Expression },
  name: string,
  iteration?: Iteration,
): Evaluated {
  const evaluated = evaluator.evaluate(expression, iteration);
  const source = { kind: "block", dir: module.dir, blockId: holder.id, path: [name] } as const;
  return { value: withSource(evaluated.value, expression, source), problem: evaluated.problem };
}

export function computeNamedValue(module: ModuleInstance, address: string): Evaluated {
  const layers = module.layersAt(address);
  const [block] = layers;
  if (!block) return UNEVALUATED;
  const written = effective(layers, "value");
  const evaluated =
    block.kind === "variable"
      ? computeVariable(module, layers, variableOfLayers(block, layers))
      : written && evaluateWritten(module, module.evaluator(), written, "value");
  if (!evaluated || !isSecret(layers)) return evaluated ?? UNEVALUATED;
  const { value, problem } = evaluated;
  return {
    value: withMarks(value, SENSITIVE),
    problem:
      problem?.kind === "mismatch" ? { ...problem, given: withMarks(problem.given, SENSITIVE) } : problem,
  };
}

function computeVariable(module: ModuleInstance, layers: readonly Block[], variable: Variable): Evaluated {
  const { call, context } = module;
  const { address, name } = variable.block;
  const input: Input = { kind: "variable", name: address };
  const root = call ? undefined : context.rootVariable(name);
  const assumption = call || root ? undefined : context.assumption(input);
  const given = call ? inputOf(call, name)?.value : root ? rootValueOf(root, variable) : assumption;
  if (root && !given) {
    const mismatch = new Mismatch('must be a constant in HCL, such as ["a", "b"], with text in quotes');
    return {
      value: unknown(variable.constraint.type),
      problem: { kind: "mismatch", mismatch, given: UNKNOWN },
    };
  }
  const written = effective(layers, "default");
  const value =
    given && (given.kind !== "null" || variable.nullable)
      ? given
      : written && evaluateWritten(module, module.evaluator(), written, "default").value;
  const { type } = variable.constraint;
  const conformed = value
    ? conform(value, variable.constraint)
    : call
      ? unknown(type)
      : missingFor(unknown(type), input);
  if (conformed instanceof Mismatch) {
    const problem = { kind: "mismatch", mismatch: conformed, given: value ?? UNKNOWN } as const;
    return { value: derivedFrom(unknown(type), [problem.given]), problem };
  }
  if (call) return { value: conformed };
  const traced = readFrom(conformed, originOf("variable", module, address, ONLY_INSTANCE)(undefined));
  return { value: assumption ? assumedFor(traced, input) : traced };
}

/** On the command line, the text of a primitive or untyped variable is not HCL. Undefined if it should be, and is no constant. */
function rootValueOf(given: RootValue, { block, constraint }: Variable): Value | undefined {
  if (given.kind === "text" && (isPrimitive(constraint.type) || !attributeOf(block.body, "type")))
    return string(given.text);
  const expression = given.kind === "file" ? given.expression : parseExpression(given.text).expression;
  const value = expression && evaluate(expression).value;
  if (!value || !isKnown(value)) return undefined;
  return given.kind === "file"
    ? withSource(value, expression, { kind: "variable-file", file: given.file, path: [block.name] })
    : value;
}

/**
 * What a call gives one variable, or undefined if it leaves it out. Each variable is evaluated by itself, so that
 * two modules can feed each other, and for all instances at once, so that they can share the work.
 */
function inputOf(call: ModuleCall, name: string): Evaluated | undefined {
  const { parent, address, placeholder } = call;
  const inputs = parent.cached<ReadonlyMap<string, Evaluated> | undefined>(
    address,
    `${placeholder ? "placeholder" : "input"} ${name}`,
    {
      compute() {
        const [written] = configuredItems(parent.layersAt(address), MODULE_META).get(name) ?? [];
        if (written?.item.kind !== "attribute") return undefined;
        const argument = { holder: written.holder, expression: written.item.value };
        const expansion = parent.expansionOf(address);
        const iterations = placeholder ? [placeholderOf(expansion)] : iterationsOf(expansion);
        const evaluator = parent.evaluator(iterations.length > 1);
        return new Map(
          iterations.map((iteration) => [
            keyText(iteration),
            evaluateWritten(parent, evaluator, argument, name, iteration),
          ]),
        );
      },
      inCycle: new Map(),
      equals: (a, b) => (a && b ? sameEntries(a, b, sameEvaluated) : a === b),
    },
  );
  return inputs && (inputs.get(keyText(call)) ?? UNEVALUATED);
}
