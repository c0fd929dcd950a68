/** A provider keeps the old value of a computed argument that is left out, so taking one out revokes nothing. */
import type { Body, Path } from "../../../hcl/ast";
import { blocksOf, pathNameOf } from "../../../hcl/path";
import { expression } from "../../../hcl/print";
import type { BlockSchema } from "../../../schema/types";
import { typeSchemaOf } from "../../../terraform/providers/lookup";
import { setArgument } from "../../operations/arguments";
import type { EditContext } from "../../operations/types";
import type { Draft } from "../../services/draft/draft";
import { Part } from "../../services/draft/parts";

const namesIn = ({ items }: Body): Set<string> =>
  new Set(items.map((item) => (item.kind === "block" ? pathNameOf(item) : item.name)));

interface Dropped {
  readonly path: Path;
  readonly isList: boolean;
}

function droppedIn(before: Body, now: Body, schema: BlockSchema, path: Path): Dropped[] {
  const left = namesIn(now);
  return [...namesIn(before)].flatMap((name): Dropped[] => {
    const attribute = schema.attributes.get(name);
    if (!left.has(name) && attribute?.computed)
      return [{ path: [...path, name], isList: /^(list|set)$/.test(attribute.type[0]) }];
    const [old, kept, inner] = [blocksOf(before, name), blocksOf(now, name), schema.blocks.get(name)?.block];
    return inner && old.length === 1 && old[0] && kept[0]
      ? droppedIn(old[0].body, kept[0].body, inner, [...path, name, 0])
      : [];
  });
}

/** Writes `[]` for each such list that the draft took out. A policy can't be emptied, so the user is told. */
export function emptyDroppedArguments(draft: Draft, start: EditContext): void {
  for (const old of start.module.blocks) {
    const { project, module, schemas } = draft.context;
    const block = module.byAddress.get(old.address);
    const schema =
      block?.kind === "resource" && block !== old && typeSchemaOf(project, module, block, schemas);
    if (!schema) continue;
    for (const { path, isList } of droppedIn(old.body, block.body, schema.block, [])) {
      if (isList) draft.apply(setArgument(old.address, path, expression("[]")));
      else if (String(path.at(-1)).endsWith("policy"))
        draft.note(
          `The provider keeps the ${path.at(-1)} that ${old.address} has now. Remove it in the cloud too.`,
        );
    }
    if (namesIn(old.body).has("inline_policy") && !namesIn(block.body).has("inline_policy"))
      Part.added(draft, old.address).nest("inline_policy {}");
  }
}
