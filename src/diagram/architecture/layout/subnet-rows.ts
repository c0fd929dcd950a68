/** Sorts the subnets of a network into rows and columns. */
import { groupBy } from "../../../cloud/architecture/model/group-by";
import { compareText } from "../../../terraform/values/value";
import type { ContentBox } from "../model/types";

export interface SubnetTable {
  /** The name of each column, if the zones are known. */
  readonly zones: readonly string[] | undefined;
  /** A row has a gap where its zone has no such subnet. */
  readonly rows: readonly (readonly (ContentBox | undefined)[])[];
}

type Row = ContentBox[];

const MAX_COLUMNS_WITHOUT_ZONES = 3;

/** What `private_a`, `private_b` and `private[2]` have in common. */
function stemOf({ id, zone }: ContentBox): string {
  return (zone ? id.replaceAll(zone, "") : id).replace(/(\[\d+\]|[_-]?(az)?\d+[a-f]?|[_-][a-f])("\])?$/, "");
}

function mayJoin(a: Row, b: Row): boolean {
  return (
    !a[0]?.public === !b[0]?.public &&
    a.every(({ zone }) => zone === undefined || b.every((other) => other.zone !== zone))
  );
}

/** Joins each row to the first one before it that it may. */
function joined(rows: readonly Row[], belong: (a: Row, b: Row) => boolean): Row[] {
  const result: Row[] = [];
  for (const row of rows) {
    const earlier = result.find((other) => belong(other, row) && mayJoin(other, row));
    if (earlier) earlier.push(...row);
    else result.push([...row]);
  }
  return result;
}

/**
 * Subnets with zones make one table, and those that are only known to be public or private another. Of the rest, those
 * that something spans make a table of one row, and the others are in none.
 */
export function subnetTables(
  subnets: readonly ContentBox[],
  spans: readonly (readonly string[])[],
  depthOf: (subnet: ContentBox) => number,
): SubnetTable[] {
  const spansOf = groupBy(
    spans.flatMap((span) => span.map((id) => ({ id, span }))),
    ({ id }) => id,
  );
  const areSpanned = (a: Row, b: Row): boolean =>
    b.some(({ id }) => spansOf.get(id)?.some(({ span }) => a.some((other) => span.includes(other.id))));
  const tableOf = (members: readonly ContentBox[]): SubnetTable[] => {
    if (members.length === 0) return [];
    const named = [...new Set(members.flatMap(({ zone }) => zone ?? []))].sort(compareText);
    const zones = named.length > 0 ? named : undefined;
    const alike = [...groupBy(members, stemOf).values()].flatMap((same) =>
      joined(
        same.map((each) => [each]),
        () => true,
      ),
    );
    const depth = (row: Row): number => Math.min(...row.map(depthOf));
    const rows = joined(joined(alike, areSpanned), (a, b) =>
      zones ? true : a.length + b.length <= MAX_COLUMNS_WITHOUT_ZONES && depth(a) === depth(b),
    ).sort((a, b) => Number(!a[0]?.public) - Number(!b[0]?.public) || depth(a) - depth(b));
    return [
      {
        zones,
        rows: zones ? rows.map((row) => zones.map((zone) => row.find((each) => each.zone === zone))) : rows,
      },
    ];
  };
  const unzoned = subnets.filter(({ zone }) => zone === undefined);
  const spanned = unzoned
    .filter((each) => each.public === undefined && spansOf.has(each.id))
    .map((each) => [each]);
  return [
    ...tableOf(subnets.filter(({ zone }) => zone !== undefined)),
    ...tableOf(unzoned.filter((each) => each.public !== undefined)),
    ...joined(joined(spanned, areSpanned), areSpanned).map((row) => ({ zones: undefined, rows: [row] })),
  ];
}

/** The first and last row and column of a band. */
export interface Extent {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** Undefined unless a band can cover just these subnets: a band over any other would say that its nodes are in that. */
export function extentOf({ rows }: SubnetTable, span: readonly string[]): Extent | undefined {
  const cells = rows.flatMap((row, y) =>
    row.flatMap((subnet, x) => (subnet && span.includes(subnet.id) ? [{ x, y }] : [])),
  );
  if (cells.length !== span.length) return undefined;
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [top, bottom, left, right] = [Math.min(...ys), Math.max(...ys), Math.min(...xs), Math.max(...xs)];
  const covered = rows.slice(top, bottom + 1).flatMap((row) => row.slice(left, right + 1).filter(Boolean));
  return bottom - top <= 1 && covered.length === span.length ? { top, bottom, left, right } : undefined;
}
