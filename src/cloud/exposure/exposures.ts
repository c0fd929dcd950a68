/** What a configuration surely leaves open. Nothing here rests on an unknown or assumed value. */
import { memoize } from "../../terraform/cache";
import type { Contents } from "../../terraform/preview/contents";
import type { Block } from "../../terraform/types";
import { AWS } from "../architecture/aws/table";
import { CLOUDS, itemsIn } from "../architecture/clouds";
import { entryOf, type Item } from "../architecture/model/items";
import { holds } from "../architecture/model/paths";
import { hostsOf } from "../architecture/traffic";
import { reachable } from "./network";
import { inPolicies } from "./policies";
import { inRoles } from "./roles";
import { SETTING_RULES, unsafeSettings } from "./settings";
import { type Exposure, type ExposureCode, EXPOSURES, type Found } from "./types";

export const IGNORE_MARKER = "groundplan:ignore";

const IGNORE_COMMENT = /groundplan[:-] ?ignore\b:?((?:[\s,]+exposure\/[a-z-]+)+)/g;

const ignoredBy = memoize(
  ({ segment: { text, comments } }: Block): ReadonlySet<string> =>
    new Set(
      comments.flatMap(({ start, end }) =>
        [...text.slice(start, end).matchAll(IGNORE_COMMENT)].flatMap(([, codes = ""]) =>
          codes.split(/[\s,]+/),
        ),
      ),
    ),
);

/** Whether a comment above a block, or in it, silences a warning. */
export function ignores(block: Block, code: ExposureCode): boolean {
  return ignoredBy(block).has(code);
}

/** Its own block, and the calls that lead to it. */
function blocksAround({ module, block }: Item): Block[] {
  const blocks = [...module.layersAt(block.address)];
  for (let { call } = module; call; call = call.parent.call)
    blocks.push(...call.parent.layersAt(call.address));
  return blocks;
}

/** In the order of their addresses. Those that a comment silences are left out. */
export const exposuresOf = memoize((contents: Contents): readonly Exposure[] => {
  const items = itemsIn(contents);
  const hosts = new Map(CLOUDS.map((cloud) => [cloud.table, hostsOf(items, cloud)]));
  const encryptsDisks = items.all.some(
    (item) => item.block.type === "aws_ebs_encryption_by_default" && holds(item, "enabled=true|"),
  );
  const foundIn = (item: Item): Found[] => {
    const hostOf = item.cloud && hosts.get(item.cloud);
    if (!hostOf || item.block.kind !== "resource" || item.uncertain || item.block.damaged) return [];
    const rules = (entryOf(SETTING_RULES, item.block.type) ?? []).filter(
      ({ isDisk }) => !isDisk || !encryptsDisks,
    );
    return [
      ...reachable(item, hostOf),
      ...unsafeSettings(item, rules),
      ...(item.cloud === AWS ? inPolicies(item, items) : inRoles(item, items)),
    ];
  };
  return items.all
    .flatMap(foundIn)
    .filter(
      ({ code, subject, holder }) =>
        ![subject, holder].flatMap(blocksAround).some((block) => ignores(block, code)),
    )
    .map((found) => {
      const {
        code,
        subject: { address },
      } = found;
      return { ...found, id: `${code} ${address}`, summary: EXPOSURES[code], address };
    });
});
