import { type ArchitectureNode, type Box, type Flow, INTERNET } from "../architecture/model/types";

type Elements = ReadonlyMap<string, ArchitectureNode | Box>;

/** Titles that start with an ordinary word, and not with the name of a product. */
const COMMON_NOUN =
  /^(Application|Bastion|Classic|Container|Event bus|Firewall|Function|Key vault|Load|Managed|Module|Parameter|Private|Scale|Schedule|Secret$|State|Storage|Transit|Virtual|Web|Workflow)/;

function nameOf(id: string, elements: Elements): string {
  const element = elements.get(id);
  if (id === INTERNET || !element) return `the ${id}`;
  const { kind, title, name } = element;
  const sort = COMMON_NOUN.test(title) ? title.charAt(0).toLowerCase() + title.slice(1) : title;
  const own = name === title ? `the ${sort}` : `the ${sort} "${name}"`;
  return kind === "account" ? `everything in ${own}` : own;
}

const VERBS = {
  traffic: ["reaches", "reach"],
  event: ["sends events to", "send events to"],
  access: ["has access to", "have access to"],
  reference: ["refers to", "refer to"],
} as const;

/** `old` is the flow as it was, if only its ports or its level of access change. `mayStay` is for one that goes only if something is destroyed that may not be. */
export function flowSentence(
  status: "create" | "update" | "delete",
  flow: Flow,
  old: Flow | undefined,
  elements: Elements,
  mayStay = false,
): string {
  const [present, infinitive] = VERBS[flow.kind];
  // A rule for a whole range of addresses makes no flow, and may still let the traffic through.
  const [has, have] =
    flow.kind === "traffic" && flow.from !== INTERNET
      ? ["has a flow of its own to", "have a flow of its own to"]
      : [present, infinitive];
  const ended = mayStay ? `may no longer ${have}` : `no longer ${has}`;
  const verb = status === "delete" ? ended : flow.uncertain ? `may now ${infinitive}` : `now ${present}`;
  const labels = [flow.label, old && `before: ${old.label || "no ports"}`].filter((label) => label);
  const detail = labels.length > 0 ? ` (${labels.join("; ")})` : "";
  const sentence = `${nameOf(flow.from, elements)} ${verb} ${nameOf(flow.to, elements)}${detail}.`;
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}
