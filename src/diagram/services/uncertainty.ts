/** Why a flow is drawn dashed. */
import { matters } from "../../cloud/architecture/model/items";
import type { Flow } from "../../cloud/architecture/model/types";
import { assumedForExistence } from "../../terraform/preview/contents";
import { deepMarks } from "../../terraform/values/marks";
import { listed } from "../../terraform/wording";
import { blockAddressOf, callOf, elementsById, type Model, type Source, sourcesAt } from "./sources";

/** No flow depends on these, and most of them rest on some input. */
const INCIDENTAL =
  /^(tags|tags_all|labels|name|name_prefix|description|ami|image_id|user_data|location|region)$/;

export interface Uncertainty {
  readonly reasons: readonly string[];
  /** Giving some inputs a value may settle it. */
  readonly hasInputs: boolean;
}

function unknownRepetition(start: Source): string[] {
  for (let source: Source | undefined = start; source; source = callOf(source.module)) {
    const expansion = source.module.expansionOf(source.block.address);
    if (expansion.kind === "unknown") return [`${blockAddressOf(source)} may not exist. ${expansion.reason}`];
  }
  return [];
}

/** The model doesn't say which value it doubted, so this names all that are in doubt in the blocks that it rests on. */
export function uncertaintyOf(model: Model, { from, to, causes, kind }: Flow): Uncertainty {
  const ends = [from, to].flatMap((id) => elementsById(model.architecture).get(id)?.instances ?? []);
  const sources = sourcesAt(model, [...causes, ...ends]);
  const marks = sourcesAt(model, causes)
    .flatMap(({ instance }) => [...(instance?.values.entries ?? [])])
    .flatMap(([name, value]) => (INCIDENTAL.test(name) ? [] : (deepMarks(value) ?? [])));
  const missing = [...new Set(marks.flatMap((each) => each.missing.map(({ name }) => name)))];
  const inputs = [...marks.flatMap((each) => each.assumed), ...sources.flatMap(assumedForExistence)];
  const assumed = [...new Set(inputs.filter((input) => matters([input])).map(({ name }) => name))];
  const repetitions = [...new Set(sources.flatMap(unknownRepetition))].slice(0, 2);
  const reasons = [
    ...repetitions,
    ...(missing.length > 0 ? [`Its blocks read ${listed(missing, 5)}, with no known value.`] : []),
    ...(assumed.length > 0 ? [`Its blocks read ${listed(assumed, 5)}, with an assumed value.`] : []),
  ];
  const otherwise =
    kind === "access"
      ? "A condition, a permissions boundary, a custom role or a value that only apply gives may limit this access."
      : "It depends on a value that is not known before apply.";
  return { reasons: reasons.length > 0 ? reasons : [otherwise], hasInputs: reasons.length > 0 };
}
