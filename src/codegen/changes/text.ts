import { movedBlockText } from "../../terraform/changes/preventing-moves";
import type { Change } from "../../terraform/changes/types";
import {
  CAVEATS,
  forcesLabel,
  labelOf,
  pathLabel,
  sideLabels,
  summaryOf,
  symbolOf,
} from "../../terraform/changes/wording";
import { printable } from "../printable";
import { argumentsOf, remarksOn, type Report } from "./report";

const VALUE_WIDTH = 100;

function entry(change: Change): string {
  const from =
    change.previousAddress &&
    `${change.action === "no-op" && !change.imported ? "" : ", moved"} from ${change.previousAddress}`;
  let text = `${symbolOf(change).padStart(3)} ${change.address}  (${labelOf(change)}${from ?? ""})`;
  for (const remark of remarksOn(change)) text += `\n      ${remark}`;
  for (const argument of argumentsOf(change)) {
    const note = forcesLabel(argument);
    text += `\n      ${pathLabel(argument)}: ${sideLabels(argument, VALUE_WIDTH).join(" -> ")}${note && `  # ${note}`}`;
  }
  return text;
}

export function changesText(report: Report): string {
  const { comparison, against, destroyed, moves, others } = report;
  const sections: [string, string[]][] = [
    ["Destroyed or replaced", destroyed.map(entry)],
    [
      "If these are renames, these blocks keep the objects",
      moves.flatMap((move) =>
        [...(move.dir ? [`# In ${move.dir}`] : []), ...movedBlockText(move).trimEnd().split("\n")].map(
          (line) => `    ${line}`,
        ),
      ),
    ],
    [destroyed.length > 0 ? "Other changes" : "Changes", others.map(entry)],
    ["Changed outside Terraform", comparison.drift.map(entry)],
    ["Not compared", comparison.notes.map((note) => `    ${note}`)],
  ];
  const closing = `${summaryOf(comparison)}${comparison.source === "plan" ? ", in" : ", compared with"} ${against}.\n${CAVEATS[comparison.source]}`;
  const texts = sections.flatMap(([heading, lines]) =>
    lines.length > 0 ? `${heading}:\n${lines.join("\n")}` : [],
  );
  return `${printable([...texts, closing].join("\n\n"))}\n`;
}
