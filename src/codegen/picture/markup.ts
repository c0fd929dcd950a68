/** Markup that is safe to put inside other markup. Users' text gets into it only through `element` and `text`. */
export interface Markup {
  readonly xml: string;
}

type Attributes = Readonly<Record<string, string | number | undefined>>;

function escaped(content: string): string {
  // XML has no way to write most control characters, or half a surrogate pair.
  return content
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function text(content: string): Markup {
  return { xml: escaped(content) };
}

export function element(
  name: string,
  attributes: Attributes,
  ...children: (Markup | readonly Markup[])[]
): Markup {
  const written = Object.entries(attributes)
    .map(([key, value]) => (value === undefined ? "" : ` ${key}="${escaped(String(value))}"`))
    .join("");
  const inner = children
    .flat()
    .map(({ xml }) => xml)
    .join(name === "svg" || name === "root" ? "\n" : "");
  return { xml: inner ? `<${name}${written}>${inner}</${name}>` : `<${name}${written}/>` };
}
