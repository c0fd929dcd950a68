export interface BlockHeader {
  readonly type: string;
  readonly labels: readonly string[];
}

/** Where a cursor stands. `blocks` are the blocks around it, outermost first. */
export type Cursor = { readonly blocks: readonly BlockHeader[] } & (
  | { readonly at: "comment" }
  /** Where an argument or a block starts. */
  | { readonly at: "name" }
  | { readonly at: "label"; readonly header: BlockHeader; readonly quoted: boolean }
  /** `path` is the argument's name, and then the keys and list positions that lead here. */
  | { readonly at: "key" | "expression" | "text"; readonly path: readonly (string | number)[] }
);

interface Frame {
  /** The text that closes it: `}`, `]`, `)`, `"` or a heredoc's name. */
  readonly closer: string;
  readonly kind: "body" | "object" | "list" | "inner" | "text";
  readonly header?: BlockHeader;
  /** The words of the current item before its `=`. */
  words: string[];
  assigned: boolean;
}

const CODE = /#.*|\/\/.*|\/\*[^]*?(?:\*\/|$)|<<-?([\p{L}_][\p{L}\d_-]*)\r?\n|[\p{L}\d_-]+|[=!<>]=|=>|[^]/uy;
const QUOTED = /\\.|\$\$\{|%%\{|[$%]\{|[^]/y;
const HEREDOC = /\$\$\{|%%\{|[$%]\{|(?<=\n)[ \t]*[\p{L}\d_-]+(?=\r?\n)|[^]/uy;

function frame(kind: Frame["kind"], closer: string, header?: BlockHeader): Frame {
  return { kind, closer, header, words: [], assigned: false };
}

function headerOf({ words: [type = "", ...labels] }: Frame): BlockHeader {
  return { type, labels };
}

/** Follows a text token by token. Unlike the parser it takes what is unfinished, as it is while being typed. */
class CursorScanner {
  private readonly root = frame("body", "");
  private readonly open: Frame[] = [];
  private inComment = false;

  constructor(text: string) {
    for (let offset = 0; offset < text.length; ) {
      const { kind, closer } = this.top;
      const pattern = kind !== "text" ? CODE : closer === '"' ? QUOTED : HEREDOC;
      pattern.lastIndex = offset;
      const [token = " ", heredoc] = pattern.exec(text) ?? [];
      offset += token.length;
      if (kind === "text") this.takeText(token);
      else this.takeCode(token, heredoc);
    }
  }

  private get top(): Frame {
    return this.open.at(-1) ?? this.root;
  }

  private takeText(token: string): void {
    const text = this.top;
    if (token === "${" || token === "%{") this.open.push(frame("inner", "}"));
    else if (token.trim() === text.closer || (token === "\n" && text.closer === '"')) {
      this.open.pop();
      if (token === "\n") this.endItem();
      else if (!this.top.assigned) this.top.words.push(text.words.join(""));
    } else if (text.closer === '"') text.words.push(token);
  }

  private takeCode(token: string, heredoc: string | undefined): void {
    const top = this.top;
    this.inComment = /^(#|\/\/|\/\*(?![^]*\*\/))/.test(token);
    if (heredoc !== undefined) this.open.push(frame("text", heredoc));
    else if (token === '"') this.open.push(frame("text", token));
    else if (token === "[") this.open.push(frame("list", "]"));
    else if (token === "(") this.open.push(frame("inner", ")"));
    else if (token === "{") this.openBrace();
    else if (token === top.closer) this.open.pop();
    else if (token === "\n" || token === ",") this.endItem();
    else if (token === "=" || token === ":") top.assigned = true;
    else if (!top.assigned && /^[\p{L}\d_-]/u.test(token)) top.words.push(token);
  }

  private openBrace(): void {
    const top = this.top;
    const isBlock = top.kind === "body" && !top.assigned;
    this.open.push(isBlock ? frame("body", "}", headerOf(top)) : frame("object", "}"));
  }

  private endItem(): void {
    this.top.words = [];
    this.top.assigned = false;
  }

  cursor(): Cursor {
    const frames = [this.root, ...this.open];
    const blocks = frames.flatMap(({ header }) => header ?? []);
    const [body = this.root, ...inside] = frames.slice(blocks.length);
    const { kind, assigned, words } = this.top;
    if (this.inComment) return { at: "comment", blocks };
    if (!body.assigned) {
      if (body.words.length === 0 && kind === "body") return { at: "name", blocks };
      return { at: "label", blocks, header: headerOf(body), quoted: kind === "text" };
    }
    const path = [body, ...inside].flatMap((step): (string | number)[] => {
      if (step.kind === "list") return [0];
      // Inside a call or an interpolation the value is no longer the argument's own.
      if (step.kind === "inner") return [""];
      return step.assigned ? step.words.slice(0, 1) : [];
    });
    if (kind === "object" && !assigned && words.length === 0) return { at: "key", blocks, path };
    return { at: kind === "text" ? "text" : "expression", blocks, path };
  }
}

/** Where the end of `text` stands. The text starts at the top level of a file. */
export function cursorAfter(text: string): Cursor {
  return new CursorScanner(text).cursor();
}
