import { attributeOf, blocksOf } from "../../hcl/path";
import type { BlockContext, BodyCheck } from "../context/block-context";
import { argumentNamed, bodiesIn, placeOf } from "../context/decode";
import { type Finding, loadError } from "../diagnostics/finding";

const NEVER_OVERRIDDEN = ["moved", "import", "check"];
const CONDITIONS = ["validation", "precondition", "postcondition"];

/** What a block in an override file can't change. */
export const checkOverride: BodyCheck = (root, context) => {
  const { override, kind } = context.block;
  if (!override) return [];
  if (NEVER_OVERRIDDEN.includes(kind))
    return [unsupported(`This ${kind} block`, { span: root.header, path: [] })];
  const dependsOn = argumentNamed(root, "depends_on");
  const list = dependsOn?.attribute.value;
  const conditions = bodiesIn(root).filter(
    ({ within, provided, schema }) => !provided && !schema.open && CONDITIONS.includes(within.at(-1) ?? ""),
  );
  return [
    ...(dependsOn && list?.kind === "tuple" && list.items.length > 0
      ? [unsupported('"depends_on"', placeOf(dependsOn))]
      : []),
    ...conditions.map(({ within, header, path }) =>
      unsupported(`A ${within.at(-1)} block`, { span: header, path }),
    ),
    ...checkIgnoredTrigger(context),
  ];
};

function unsupported(what: string, place: Pick<Finding, "span" | "path">): Finding {
  return loadError(
    "block/invalid-override",
    "Unsupported override",
    `${what} can't stand in an override file.`,
    place,
  );
}

function checkIgnoredTrigger({ block }: BlockContext): Finding[] {
  const [lifecycle] = blocksOf(block.body, "lifecycle");
  const span = lifecycle && attributeOf(lifecycle.body, "replace_triggered_by");
  if (!span) return [];
  return [
    {
      stage: "warning",
      code: "argument/ignored",
      summary: "Argument has no effect",
      detail:
        'Terraform ignores "replace_triggered_by" in an override file. Move it to the block that this overrides.',
      span,
      path: ["lifecycle", 0, "replace_triggered_by"],
    },
  ];
}
