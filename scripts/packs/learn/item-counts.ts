import type { ItemCount } from "../../../src/schema/types";
import { withoutIndices } from "../probe/relation-errors";
import { type Configuration, configure } from "../probe/configuration";
import { type Member, primitiveOf } from "../probe/members";
import type { Prober } from "../probe/prober";

/** Each item may cause an error of its own, so no limit is looked for beyond what people write out. */
const MOST_ITEMS = 21;

// The wordings of the older provider SDK, and of the plugin framework's standard validators.
const LEAST = /requires (\d+) item minimum|must contain at least (\d+) elements/;
const MOST = /supports (\d+) item maximum|(?:must contain|elements and) at most (\d+) elements/;

interface Trial {
  readonly member: Member;
  readonly count: number;
}

function blockFor({ member, count }: Trial): Configuration {
  return configure(member.type, new Map([[member, count === 0 ? "[]" : `range(${count})`]]));
}

/** Gives the limits that the provider states against each trial: none if it passes, `undefined` after a crash. */
async function runTrials(
  prober: Prober,
  trials: readonly Trial[],
): Promise<(trial: Trial) => ItemCount | undefined> {
  const errorsOf = await prober.validateCached(trials.map(blockFor));
  return (trial) => {
    const own = errorsOf(blockFor(trial))
      ?.map(([, text]) => withoutIndices(text))
      .filter((text) => text.includes(`Attribute ${trial.member.path} `))
      .join("\n");
    if (own === undefined) return undefined;
    const [min, max] = [LEAST, MOST].map((wording) => wording.exec(own)?.slice(1).find(Boolean));
    return { ...(Number(min) > 0 && { min: Number(min) }), ...(max && { max: Number(max) }) };
  };
}

const isLimit = (stated: ItemCount | undefined): boolean => Object.keys(stated ?? {}).length > 0;

function isListOfPrimitives(member: Member): boolean {
  const kind = member.attribute?.type[0];
  return (kind === "list" || kind === "set") && primitiveOf(member) !== undefined;
}

/** How many items each list or set must have: read from the errors for no items and for many, then tried at each edge. */
export async function learnItemCounts(
  prober: Prober,
  members: readonly Member[],
): Promise<Map<Member, ItemCount>> {
  const lists = members.filter(isListOfPrimitives);
  const extremes = (member: Member): Trial[] => [0, MOST_ITEMS].map((count) => ({ member, count }));
  const first = await runTrials(prober, lists.flatMap(extremes));
  const candidates = lists.flatMap((member) => {
    const [min, max] = [first({ member, count: 0 })?.min, first({ member, count: MOST_ITEMS })?.max];
    const trials = (...counts: (number | undefined)[]): Trial[] =>
      counts.flatMap((count) => (count === undefined ? [] : [{ member, count }]));
    const [inside, outside] = [trials(min, max), trials(min && min - 1, max && max + 1)];
    return inside.length > 0 ? [{ member, limits: { min, max }, inside, outside }] : [];
  });
  const second = await runTrials(
    prober,
    candidates.flatMap(({ inside, outside }) => [...inside, ...outside]),
  );
  const confirmed = candidates.filter(
    ({ inside, outside }) =>
      inside.map(second).every((stated) => stated && !isLimit(stated)) && outside.map(second).every(isLimit),
  );
  return new Map(confirmed.map(({ member, limits }) => [member, limits]));
}
