/** Short ways to write a project, draw arrows in it and read the result. */
import { Design } from "../../scripts/conformance/services/designer";
import { planDeletion } from "../../src/edit/intents/delete-flow";
import { planOffer, titleOf } from "../../src/edit/intents/offers";
import { hcl } from "./editing";

export const flowsOf = ({ architecture }: Design) =>
  architecture.flows
    .filter(({ kind }) => kind !== "reference")
    .map(({ id, label }) => `${id} ${label}`.trim());

/** A project with these files, and then these services from the palette. */
export async function designOf(files: string | Record<string, string>, ...services: string[]) {
  const entries = Object.entries(typeof files === "string" ? { "main.tf": files } : files);
  let design = await Design.of(Object.fromEntries(entries.map(([path, text]) => [path, hcl(text)])));
  for (const id of services) design = await design.add(id);
  return design;
}

export const offerOf = (design: Design, from: string, to: string, title = /./) =>
  design.offers(from, to).find((offer) => title.test(titleOf(offer)))!;

export const connect = (design: Design, from: string, to: string, title = /./) =>
  design.connect(offerOf(design, from, to, title));

export const cautionsOf = (plan: ReturnType<typeof planOffer>) =>
  plan.kind === "plan" ? plan.cautions.join(" ") : plan.reason;

export const offerCautions = (design: Design, from: string, to: string, title = /./) =>
  cautionsOf(planOffer(design.context, design.site, offerOf(design, from, to, title)));

export const deletionCautions = ({ context, site }: Design, id: string) =>
  cautionsOf(planDeletion(context, site, id));

/** The text of the blocks whose addresses start so, with single spaces. */
export const blocksOf = ({ context }: Design, start: string) =>
  context.module.blocks
    .filter(({ address }) => address.startsWith(start))
    .map(({ segment }) => segment.text.replace(/\s+/g, " ").trim());

/** The same project after a change by hand. */
export const edited = (design: Design, from: string | RegExp, to: string) =>
  Design.of({ ...design.files, "main.tf": design.files["main.tf"]!.replace(from, to) });
