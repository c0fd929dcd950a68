// Draws arrows, deletes flows and adds services in projects that other people wrote, and counts what comes of it.
import { parseArgs } from "node:util";
import {
  cloudOf,
  flowOf,
  flowsOnlyIn,
  offersBetween,
  planOffer,
  titleOf,
} from "../../src/edit/intents/offers";
import { CLOUDS, servicesOf } from "../conformance/services/cases";
import { Design, Refused } from "../conformance/services/designer";
import { contextFor, modulesUnder, treesFromArguments } from "./corpus";
import { seeded } from "./random";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: "string", default: "1" },
    from: { type: "string", default: "0" },
    verbose: { type: "boolean" },
  },
});
const trees = treesFromArguments(
  "npm run sweep:intents -- [--every N] [--from N] [--verbose] FOLDER…",
  positionals,
);
const random = seeded(1);
const counts = new Map<string, number>();

function count(outcome: string, where: string, isFault = false): void {
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  if (isFault) process.exitCode = 1;
  if (isFault || (values.verbose && !outcome.endsWith("done"))) console.log(`${outcome}: ${where}`);
}

/** `judge` says what is wrong with the result, if anything. */
async function attempt(
  what: string,
  where: string,
  design: Design,
  gesture: () => Promise<Design>,
  judge: (result: Design) => Promise<string | undefined>,
): Promise<void> {
  try {
    const result = await gesture();
    const known = new Set(design.errors);
    const error = result.errors.find((each) => !known.has(each));
    if (error) count(`${what}: new error`, `${where}: ${error}`, true);
    else count(`${what}: ${(await judge(result)) ?? "done"}`, where);
  } catch (error) {
    count(
      `${what}: ${error instanceof Refused ? "refused" : "crashed"}`,
      `${where}: ${String(error)}`,
      !(error instanceof Refused),
    );
  }
}

let index = 0;
for (const found of modulesUnder(trees)) {
  if (index++ % Number(values.every) !== Number(values.from) || found.module.blocks.length > 300) continue;
  const design = await Design.at(await contextFor(found));
  const { site, architecture } = design;
  const nodes = architecture.nodes.map(({ instances }) => site.itemsAt(instances)).slice(0, 30);
  const offers = nodes.flatMap((to) =>
    [...nodes, "internet" as const].flatMap((from) => offersBetween(from, to)),
  );
  const pick = <Each>(all: readonly Each[]): Each[] => all.slice(random.below(all.length)).slice(0, 1);
  // Grants are by far the most, so each sort is drawn from apart.
  for (const offer of ["allow", "send", "read write", "trigger"].flatMap((sort) =>
    pick(offers.filter(({ intent }) => sort.includes(intent.action))),
  ))
    await attempt(
      "arrow",
      `${found.label}: ${titleOf(offer)} (${offer.to[0].type})`,
      design,
      () => design.connect(offer),
      async (result) => {
        if (result.last?.files.size === 0) return "there already, done";
        const plan = planOffer(design.context, site, offer);
        if (!flowOf(site, result.architecture, offer)) return "no flow, and said so";
        if (plan.kind === "plan" && plan.cautions.some((text) => text.startsWith("It also")))
          return "more flows, and said so";
        const again = offersBetween(
          offer.from === "internet"
            ? offer.from
            : result.site.itemsAt(offer.from.map(({ address }) => address)),
          result.site.itemsAt(offer.to.map(({ address }) => address)),
        ).find(({ intent, to }) => intent === offer.intent && to[0].address === offer.to[0].address);
        return again && (await result.connect(again)).last?.files.size ? "added twice" : undefined;
      },
    );
  for (const { id } of pick(architecture.flows.filter(({ kind }) => kind !== "reference")))
    await attempt(
      "deletion",
      `${found.label}: ${id}`,
      design,
      () => design.deleteFlow(id),
      async (result) =>
        flowsOnlyIn(architecture, result.architecture).length > 1 ? "more flows, and said so" : undefined,
    );
  const cloud = CLOUDS.find((name) => site.items.all.some((item) => cloudOf(item) === name));
  for (const id of cloud ? pick(servicesOf(cloud)) : [])
    await attempt(
      "service",
      `${found.label}: ${id}`,
      design,
      () => design.add(id),
      async () => undefined,
    );
}
for (const [outcome, number] of [...counts].sort(([a], [b]) => a.localeCompare(b)))
  console.log(`${String(number).padStart(6)}  ${outcome}`);
