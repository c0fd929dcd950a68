// Edits every document inside a string in some trees of Terraform, and lists the unknown IAM actions in them.
import { checkModule } from "../../src/checks/check-module";
import { pathText } from "../../src/hcl/path";
import { contextFor, modulesUnder, treesFromArguments } from "./corpus";
import { CHANGES, documentsIn, tryEdit } from "./document-edits";

const counts = new Map<string, number>();
const count = (name: string): void => void counts.set(name, (counts.get(name) ?? 0) + 1);
let seed = 1;
const pick = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit;

for (const found of modulesUnder(treesFromArguments("npm run sweep:documents -- DIR..."))) {
  if (!found.module.files.some(({ text }) => /encode\(|<<|[Aa]ction/.test(text))) continue;
  const context = await contextFor(found);
  for (const block of found.module.blocks.filter(
    ({ damaged, json, segment }) => !damaged && !json && /encode\(|<<|\\[n"]/.test(segment.text),
  )) {
    for (const document of documentsIn(context, block).filter(({ isNew }) => !isNew)) {
      count(`${document.form}, ${document.policy ? "policy" : document.language}`);
      const change = CHANGES[pick(CHANGES.length)] ?? "set";
      const { fault } = tryEdit(context, block, document, change, pick);
      count(fault ? "faults" : "edits that hold");
      if (fault)
        console.log(`${found.label} ${block.address}.${pathText(document.path)} (${change}): ${fault}`);
    }
  }
  if (!found.module.files.some(({ text }) => /[Aa]ction/.test(text))) continue;
  for (const { code, file, detail } of checkModule(context)) {
    if (code !== "policy/unknown-action") continue;
    count("unknown actions");
    console.log(`${file}: ${detail}`);
  }
}
console.table(Object.fromEntries([...counts].sort(([a], [b]) => a.localeCompare(b))));
