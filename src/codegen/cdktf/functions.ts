import { ANY, NUMBER, type Shape, STRING, STRINGS } from "./shapes";
import type { CdktfTokenType } from "./tokens";

export interface Signature {
  readonly method: string;
  readonly parameters: readonly Shape[];
  /** Further arguments, which the method takes as one array. */
  readonly rest: Shape | undefined;
  readonly result: CdktfTokenType;
}

/** Names, parameters, result, and the shape of any further arguments. */
type Row = readonly [string, readonly Shape[], CdktfTokenType, Shape?];

/**
 * The methods of `Fn` that write the call they are given. The others stay Terraform expressions:
 * `lookup` drops a default that is falsy, `range` adds a step, and newer functions have no method.
 */
const ROWS: readonly Row[] = [
  [
    `abspath base64decode base64encode base64gzip base64sha256 base64sha512 basename chomp cidrnetmask dirname file
     filebase64 filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512 lower md5 pathexpand
     sha1 sha256 sha512 strrev title trimspace upper urlencode`,
    [STRING],
    "string",
  ],
  ["formatdate timeadd trim trimprefix trimsuffix", [STRING, STRING], "string"],
  ["replace", [STRING, STRING, STRING], "string"],
  ["timestamp uuid", [], "string"],
  ["cidrhost", [STRING, NUMBER], "string"],
  ["cidrsubnet substr", [STRING, NUMBER, NUMBER], "string"],
  ["jsonencode tostring yamlencode", [ANY], "string"],
  ["join", [STRING, STRINGS], "string"],
  ["abs ceil floor", [NUMBER], "number"],
  ["length tonumber", [ANY], "number"],
  ["max min", [], "number", NUMBER],
  ["can tobool", [ANY], "resolvable"],
  ["fileexists", [STRING], "resolvable"],
  ["endswith startswith", [STRING, STRING], "resolvable"],
  ["tolist toset", [ANY], "string[]"],
  ["compact distinct sort", [STRINGS], "string[]"],
  ["fileset split", [STRING, STRING], "string[]"],
  ["flatten keys nonsensitive one reverse sensitive sum tomap values", [ANY], "any"],
  ["csvdecode jsondecode yamldecode", [STRING], "any"],
  ["contains", [ANY, ANY], "any"],
  ["element", [ANY, NUMBER], "any"],
  ["slice", [ANY, NUMBER, NUMBER], "any"],
  ["templatefile", [STRING, ANY], "any"],
  ["format formatlist", [STRING], "any", ANY],
  ["coalesce coalescelist concat merge try", [], "any", ANY],
];

export const SIGNATURES: ReadonlyMap<string, Signature> = new Map(
  ROWS.flatMap(([names, parameters, result, rest]) =>
    names
      .split(/\s+/)
      .map(
        (name) =>
          [name, { method: name === "length" ? "lengthOf" : name, parameters, rest, result }] as const,
      ),
  ),
);
