/** A comment for a pull request. It leads with what is destroyed and newly exposed, and always fits GitHub's limit. */
import { architectureChanges } from "../../cloud/changes/architecture";
import { newExposures } from "../../cloud/changes/exposures";
import { movedBlockText, type PreventingMove } from "../../terraform/changes/preventing-moves";
import type { Change } from "../../terraform/changes/types";
import {
  CAVEATS,
  forcesLabel,
  labelOf,
  pathLabel,
  sideLabels,
  summaryOf,
} from "../../terraform/changes/wording";
import { printable } from "../printable";
import { argumentsOf, remarksOn, type Report } from "./report";

/** GitHub takes 65,536 characters. Counting bytes errs on the safe side, and the rest is for a job's own lines. */
export const MAX_COMMENT_BYTES = 64_000;

/** For a section's heading and its line about what is left out. */
const SECTION_BYTES = 250;
const MAX_ARGUMENTS = 8;
const MAX_TEXT = 500;
const VALUE_WIDTH = 80;

const utf8 = new TextEncoder();
const bytesOf = (text: string): number => utf8.encode(text).length;

function oneLine(text: string): string {
  const line = printable(text).replaceAll("\n", " ");
  return line.length > MAX_TEXT ? `${line.slice(0, MAX_TEXT).toWellFormed()}…` : line;
}

function fenceFor(text: string, least: number): string {
  return "`".repeat([...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length + 1), least));
}

function code(given: string): string {
  const text = oneLine(given);
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** A name in a sentence must not become markup, a link, or a mention that notifies somebody. */
function prose(text: string): string {
  return oneLine(text)
    .replace(/[\\`*[\]<>&|~$!]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&")
    .replace(/[@#]|:(?=\/\/)|www(?=\.)/gi, "$&\u200B");
}

function entry(change: Change): string {
  const from =
    change.previousAddress &&
    `${change.action === "no-op" && !change.imported ? "" : ", moved"} from ${code(change.previousAddress)}`;
  const all = argumentsOf(change);
  const details = all.slice(0, MAX_ARGUMENTS).map((argument) => {
    const note = forcesLabel(argument);
    return `${code(pathLabel(argument))}: ${sideLabels(argument, VALUE_WIDTH).map(code).join(" → ")}${note && ` (${note})`}`;
  });
  if (all.length > MAX_ARGUMENTS) details.push(`and ${all.length - MAX_ARGUMENTS} more`);
  const head = [
    `- ${code(change.address)}: **${labelOf(change)}**${from ?? ""}.`,
    ...remarksOn(change).map(prose),
  ];
  return [head.join(" "), ...details.map((line) => `  - ${line}`)].join("\n");
}

function moveEntry(move: PreventingMove): string {
  const text = printable(`${move.dir && `# In ${oneLine(move.dir)}\n`}${movedBlockText(move)}`);
  const fence = fenceFor(text, 3);
  return `${fence}hcl\n${text}${fence}`;
}

interface Section {
  readonly heading: string;
  readonly entries: readonly string[];
  /** The most that it may take of the room that is left, while later sections have something to show. */
  readonly share: number;
  readonly folded?: boolean;
}

function sectionText({ heading, entries, folded }: Section, room: number): string {
  const shown: string[] = [];
  let left = room;
  for (const each of entries) {
    left -= bytesOf(each) + 1;
    if (left < 0) break;
    shown.push(each);
  }
  const rest = entries.length - shown.length;
  const body =
    shown.join("\n") +
    (rest > 0 ? `\n\n${rest} more don't fit in a comment. \`groundplan diff\` lists them all.` : "");
  return folded
    ? `<details><summary>${heading} (${entries.length})</summary>\n\n${body}\n\n</details>`
    : `#### ${heading}\n\n${body}`;
}

const MAX_UNFOLDED = 15;

export function changesMarkdown(report: Report): string {
  const { comparison, against, destroyed, moves, others } = report;
  const isUnchanged = destroyed.length + others.length === 0;
  const exposures = isUnchanged ? [] : newExposures(comparison, report.code);
  const flows = isUnchanged || !comparison.before ? [] : architectureChanges(comparison).flows;
  const title = `### Groundplan: ${summaryOf(comparison)}`;
  const footer = `<sub>${comparison.source === "plan" ? "From" : "Compared with"} ${code(against)}. ${CAVEATS[comparison.source]}</sub>`;
  const sections: Section[] = [
    { heading: "Destroyed or replaced", entries: destroyed.map(entry), share: 0.6 },
    {
      heading: comparison.before ? "Newly exposed" : "Exposed by what changes",
      entries: exposures.map(
        ({ address, summary, detail }) => `- ${code(address)}: **${prose(summary)}**. ${prose(detail)}`,
      ),
      share: 0.6,
    },
    { heading: "Not compared", entries: comparison.notes.map((note) => `- ${prose(note)}`), share: 0.3 },
    {
      heading: "If these are renames, these blocks keep the objects",
      entries: moves.map(moveEntry),
      share: 0.3,
      folded: moves.length > 3,
    },
    {
      heading: "Flows",
      entries: flows.map(({ sentence }) => `- ${prose(sentence)}`),
      share: 0.4,
      folded: flows.length > MAX_UNFOLDED,
    },
    {
      heading: destroyed.length > 0 ? "Other changes" : "Changes",
      entries: others.map(entry),
      share: 0.8,
      folded: others.length > MAX_UNFOLDED,
    },
    { heading: "Changed outside Terraform", entries: comparison.drift.map(entry), share: 1, folded: true },
  ].filter(({ entries }) => entries.length > 0);
  let room = MAX_COMMENT_BYTES - bytesOf(title + footer) - sections.length * SECTION_BYTES;
  const needs = sections.map(({ entries }) => bytesOf(entries.join("\n")) + 1);
  const texts = sections.map((section, index) => {
    const laterNeeds = needs.slice(index + 1).reduce((sum, each) => sum + each, 0);
    const allowed = Math.min(needs[index] ?? 0, Math.max(room * section.share, room - laterNeeds));
    room -= allowed;
    return sectionText(section, allowed);
  });
  return `${[title, ...texts, footer].join("\n\n")}\n`;
}
