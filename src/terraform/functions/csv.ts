import { giveUp, reject } from "../values/fault";
import { list, object, string, type Value } from "../values/value";

function records(source: string): string[][] {
  const text = source.replaceAll("\r\n", "\n");
  const field = /(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))(,|\n|$)/y;
  const rows: string[][] = [];
  let row: string[] = [];
  while (field.lastIndex < text.length || row.length > 0) {
    const [whole, quoted, bare = "", end] = field.exec(text) ?? reject("a quote is out of place.");
    if (row.length === 0 && whole === "\n") continue;
    row.push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === ",") continue;
    rows.push(row);
    row = [];
  }
  return rows;
}

export function decodeCsv(text: string): Value {
  if (text.endsWith("\r")) giveUp();
  const [header, ...rows] = records(text);
  if (!header) reject("the header line is missing.");
  if (new Set(header).size < header.length) reject("two columns have the same name.");
  if (rows.some((row) => row.length !== header.length))
    reject("every line must have as many fields as the header.");
  return list(
    ["object", Object.fromEntries(header.map((name) => [name, "string"]))],
    rows.map((row) => object(header.map((name, i) => [name, string(row[i] ?? "")]))),
  );
}
