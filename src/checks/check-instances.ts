/** Runs the checks of values again for each instance, with the values that the preview gives. */
import { type Expression, isWithin } from "../hcl/ast";
import { type Evaluation, UNKNOWN_RESULT } from "../terraform/eval/evaluate";
import type { Binding } from "../terraform/eval/scope";
import { fullAddress, keyText, ONLY_INSTANCE } from "../terraform/preview/addresses";
import { iterationsOf } from "../terraform/preview/expansion";
import type { Evaluated, Iteration, ModuleInstance } from "../terraform/preview/types";
import type { Block, Module } from "../terraform/types";
import { hasAssumed, hasSensitive } from "../terraform/values/marks";
import { mapParts, typeOf, unknown, type Value } from "../terraform/values/value";
import { checkEvaluated } from "./check-block";
import { areUnchanged, type Dependency, type RunQuery, tracked } from "./context/query-cache";
import type { InstanceFinding } from "./preview/instance-finding";
import { asMissingInstance } from "./preview/missing-instance";

/** Of one block in one module instance. Further ones are nearly always alike. */
const MAX_CHECKED_INSTANCES = 250;

const REPEATABLE = new Set<Block["kind"]>(["resource", "data", "ephemeral", "module"]);
const EVALUATED = new Set<Block["kind"]>([...REPEATABLE, "local", "output", "provider"]);

interface Checked {
  readonly block: Block | undefined;
  readonly dependencies: readonly Dependency[];
  readonly findings: readonly InstanceFinding[];
}

const UNCHECKED: Checked = { block: undefined, dependencies: [], findings: [] };

/** What rests on an assumption is no ground for a warning. */
function withoutAssumed(value: Value): Value {
  if (!hasAssumed(value)) return value;
  return value.marks?.assumed.length ? unknown(typeOf(value)) : mapParts(value, withoutAssumed);
}

/** `mayNotExist` says that the instance is a placeholder, so that an expression which fails may never run. */
function evaluationOf(
  { value, problem }: Evaluated,
  mayNotExist: boolean,
  causes: Map<Expression, Value>,
  expression: Expression,
): Evaluation {
  if (value.kind === "tuple" && value.mayBeSet) return UNKNOWN_RESULT;
  if (problem?.kind !== "fault")
    return { value: withoutAssumed(value), sensitive: hasSensitive(value), cost: 0 };
  const { fault, sensitive, read } = problem;
  if (mayNotExist || [...read.values()].some(hasAssumed)) return UNKNOWN_RESULT;
  const [input, other] = [...read].filter(([address]) => /^(var|each)\./.test(address));
  if (input && !other) causes.set(expression, input[1]);
  return { ...UNKNOWN_RESULT, sensitive, fault };
}

function findingsIn(module: ModuleInstance, block: Block, query: RunQuery): InstanceFinding[] {
  const expansion = REPEATABLE.has(block.kind) ? module.expansionOf(block.address) : undefined;
  const iterations: readonly Iteration[] = expansion ? iterationsOf(expansion) : [ONLY_INSTANCE];
  const isInvalid = expansion?.kind === "unknown" && expansion.invalid === true;
  const evaluator = module.evaluator(iterations.length > 1);
  return iterations.slice(0, MAX_CHECKED_INSTANCES).flatMap((iteration) => {
    // For an expression that fails: the one input that it read, which is then the likely cause.
    const causes = new Map<Expression, Value>();
    const evaluate = (expression: Expression, bindings: Binding | undefined): Evaluation =>
      evaluationOf(
        evaluator.evaluate(expression, iteration, bindings),
        iteration.placeholder === true && !isInvalid,
        causes,
        expression,
      );
    const address = fullAddress(module, block.address) + (iteration.placeholder ? "" : keyText(iteration));
    return checkEvaluated(block, query, evaluate)
      .filter(({ path }) => !isInvalid || path[0] === expansion.argument)
      .map((found) => {
        const cause = [...causes].find(([expression]) => isWithin(found.span, expression))?.[1];
        return {
          module,
          block,
          address,
          finding: asMissingInstance(module, block, { value: cause, ...found }),
        };
      });
  });
}

/** A block that reads nothing has the values that the other checks have seen already. */
function readsAnything({ references, segment }: Block): boolean {
  return references.length > 0 || /\b(count|each|path|terraform|tofu)\.|file/.test(segment.text);
}

/** A block is checked again only when it, a value that it read, or the result of one of its queries has changed. */
export function checkInstances(instance: ModuleInstance, module: Module, query: RunQuery): InstanceFinding[] {
  return module.blocks.flatMap((block) => {
    if (!EVALUATED.has(block.kind) || block.damaged || !readsAnything(block)) return [];
    if (!block.override && module.byAddress.get(block.address) !== block) return [];
    const name = `findings ${block.id}`;
    const compute = (): Checked => {
      const dependencies: Dependency[] = [];
      return { block, dependencies, findings: findingsIn(instance, block, tracked(query, dependencies)) };
    };
    const checked = instance.cached(block.address, name, { compute, inCycle: UNCHECKED });
    if (checked.block === block && areUnchanged(checked.dependencies, query)) return checked.findings;
    instance.forget(block.address, name);
    return instance.cached(block.address, name, { compute, inCycle: UNCHECKED }).findings;
  });
}
