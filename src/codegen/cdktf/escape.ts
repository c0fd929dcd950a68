// The only place where user text becomes TypeScript source: as strings, keys and comments.

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/gu;
const SHORT_ESCAPES = new Map(Object.entries({ "\n": "\\n", "\r": "\\r", "\t": "\\t" }));
const IDENTIFIER = /^[\p{L}\p{Nl}$_][\p{L}\p{Nl}\p{Mn}\p{Mc}\p{Nd}\p{Pc}$]*$/u;
/** Comments that TypeScript or Prettier would obey. */
const DIRECTIVE = /^\s*(?:@|prettier-ignore)/;

function escapeCharacter(character: string): string {
  return SHORT_ESCAPES.get(character) ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function stringLiteral(value: string): string {
  const quote = value.split('"').length > value.split("'").length ? "'" : '"';
  const escaped = value.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
  return quote + escaped.replace(UNPRINTABLE, escapeCharacter) + quote;
}

/** Text for between backticks. Line feeds and tabs stay as they are. */
export function templateText(value: string): string {
  return value
    .replace(/\\|`|\$\{/g, "\\$&")
    .replace(UNPRINTABLE, (character) =>
      "\n\t".includes(character) ? character : escapeCharacter(character),
    );
}

export function propertyKey(key: string): string {
  // Prettier unquotes the identifiers of ES5, which has none beyond the basic plane.
  return IDENTIFIER.test(key) && !/[\u{10000}-\u{10ffff}]/u.test(key) ? key : stringLiteral(key);
}

export function numberLiteral(value: number): string {
  return String(value).replace("e+", "e");
}

function commentBody(comment: string): string {
  if (!comment.startsWith("/*")) return comment.replace(/^(?:#(?!#)|\/\/)/, "");
  const inner = comment.replace(/^\/\*+|\*+\/$/g, "").replace(/\n[ \t]*\*(?= |\r?\n|$)/g, "\n");
  return inner.trim();
}

/** An HCL comment, markers included, as `//` lines. Nothing in it can end a line comment early. */
export function commentLines(comment: string): string[] {
  return commentBody(comment)
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) => {
      const text = line.replace(/^ /, "").replace(/\p{Cs}/gu, "\ufffd");
      return `// ${DIRECTIVE.test(text) ? "# " : ""}${text}`.trimEnd();
    });
}
