/** Finds a place on or beside each line for its label. */
import type { Point } from "../../../io/document";
import { centreOf, distance, GRID, inflated, overlaps, type Rect, type Size } from "../../geometry/geometry";
import { RectIndex } from "../../geometry/rect-index";
import { segmentsOf } from "../../routing/polyline";
import { TEXT } from "../model/style";
import { cut, textAt, widthOf } from "../model/text";
import type { ContentEdge, PictureText } from "../model/types";
import { mayJoin, type Scene, solidsOf } from "./routes";

type Routed = ContentEdge & { readonly points: readonly Point[] };

/** The widths that a label may be cut to, if it has no good place in full. */
const WIDTHS = [200, 112, 64];
/** Among more edges than this, nobody could tell whose a label is. The least important go without. */
const MAX_LABELS = 300;
const MAX_SPOTS_ON_A_SEGMENT = 24;
const COST = { border: 40, line: 150, joinedLine: 15, cut: 120, beside: 50 };

/** The middles of the places along a line, each with a cost that grows away from the middle of its segment. */
function* spotsAlong(points: readonly Point[], { width, height }: Size): Generator<Point & { cost: number }> {
  const tip = points.at(-1);
  for (const segment of segmentsOf(points)) {
    const isAcross = segment.height === 0;
    const middle = centreOf(segment);
    const slack = (isAcross ? segment.width - width : segment.height - height) / 2;
    const stride = Math.max(GRID / 2, (2 * slack) / MAX_SPOTS_ON_A_SEGMENT);
    const steps = Math.max(0, Math.floor((slack - 2) / stride));
    for (let step = -steps; step <= steps; step++) {
      const offset = Math.round(step * stride);
      const at = { x: middle.x + (isAcross ? offset : 0), y: middle.y + (isAcross ? 0 : offset) };
      const cost = Math.min(30, Math.abs(offset) / 4) + (tip ? distance(at, tip) / 12 : 0);
      const coversArrow =
        tip && Math.abs(tip.x - at.x) < width / 2 + 9 && Math.abs(tip.y - at.y) < height / 2 + 9;
      if (slack >= 2 && !coversArrow) yield { ...at, cost };
      const aside = isAcross ? { x: 0, y: height / 2 + 3 } : { x: width / 2 + 3, y: 0 };
      for (const sign of [1, -1])
        yield { x: at.x + sign * aside.x, y: at.y + sign * aside.y, cost: cost + COST.beside - sign };
    }
  }
}

/** Each edge's label, in their order. One that would cover a node, a name or another label wherever it went is left out. */
export function labelsOf(
  { boxes, nodes, chips }: Scene,
  edges: readonly Routed[],
): (PictureText | undefined)[] {
  const taken = new RectIndex<{ cost: number; edge?: Routed }>();
  for (const solid of [...boxes, ...nodes].flatMap(solidsOf)) taken.add(solid, { cost: Infinity });
  for (const { rect } of [...chips.values()].flat()) taken.add(rect, { cost: Infinity });
  for (const { rect } of boxes) {
    const { x, y, width, height } = rect;
    const sides: Rect[] = [
      { ...rect, height: 0 },
      { ...rect, y: y + height, height: 0 },
      { ...rect, width: 0 },
      { ...rect, x: x + width, width: 0 },
    ];
    for (const side of sides) taken.add(inflated(side, 3), { cost: COST.border });
  }
  for (const edge of edges)
    for (const segment of segmentsOf(edge.points)) taken.add(inflated(segment, 1), { cost: COST.line, edge });

  const placed: (Routed & { text: PictureText })[] = [];
  return edges.map((edge, index) => {
    if (!edge.label || index >= MAX_LABELS) return undefined;
    // Lines that have joined, and say the same, share a label.
    const shared = placed.find(
      (other) =>
        mayJoin(edge, other) && segmentsOf(edge.points).some((segment) => overlaps(segment, other.text.rect)),
    );
    if (shared) return shared.text;
    let best: { label: string; rect: Rect; cost: number } | undefined;
    const labels = new Set(WIDTHS.map((most) => cut(edge.label, "label", most)));
    for (const [cuts, label] of [...labels].entries()) {
      const size = { width: widthOf(label, "label") + 6, height: TEXT.label.line };
      for (const spot of spotsAlong(edge.points, size)) {
        let cost = spot.cost + cuts * COST.cut;
        if (best && cost >= best.cost) continue;
        const rect = { x: spot.x - size.width / 2, y: spot.y - size.height / 2, ...size };
        for (const { cost: more, edge: other } of taken.overlapping(rect))
          if (other !== edge) cost += other && mayJoin(edge, other) ? COST.joinedLine : more;
        if (cost < (best?.cost ?? Infinity)) best = { label, rect, cost };
      }
    }
    if (!best) return undefined;
    taken.add(inflated(best.rect, 1), { cost: Infinity });
    const text = { ...textAt(best.label, "label", best.rect, "middle"), rect: best.rect };
    placed.push({ ...edge, text });
    return text;
  });
}
