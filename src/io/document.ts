export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Relative to the box whose address is `in`, or to the canvas if there is none. */
export interface Position extends Point {
  readonly in?: string;
  /** The user put it there, so it never gives way to a growing box. */
  readonly pinned?: true;
  /** The user let it go on another card, so the two may overlap. */
  readonly onTop?: true;
}

export interface Note extends Point {
  readonly id: string;
  readonly text: string;
}

/** The inputs with which a root module is previewed. */
export interface Environment {
  /** Weakest first, each as `-var-file` would have it in the module's folder. */
  readonly variableFiles: readonly string[];
  readonly workspace?: string | undefined;
  /** HCL expressions, by the name of the input that each stands for. None is sensitive. */
  readonly assumptions: ReadonlyMap<string, string>;
  /** Why its stored form can't be read. That is then kept as it is. */
  readonly problem?: string | undefined;
}

export interface NamedGroup {
  readonly name: string;
  /** The ids of nodes and boxes. */
  readonly members: readonly string[];
}

/** One view of the architecture, as the user arranged it. It is keyed by the ids of nodes and boxes. */
export interface Arrangement {
  /** What the user has moved, each from the corner that its box has in the automatic layout. */
  readonly positions: ReadonlyMap<string, Point>;
  readonly hidden: ReadonlySet<string>;
  /** Whether a box or group is collapsed, where the user has chosen. The others are chosen automatically. */
  readonly collapsed: ReadonlyMap<string, boolean>;
  /** By an id that is no address, such as `group-1`. */
  readonly groups: ReadonlyMap<string, NamedGroup>;
  readonly notes: readonly Note[];
  readonly title?: string | undefined;
  /** The boxes are modules instead of places. */
  readonly byModule?: boolean | undefined;
  /** The name of the environment that it shows. */
  readonly environment?: string | undefined;
}

/** What `groundplan.json` holds for one module, keyed by address. */
export interface Layout {
  readonly positions: ReadonlyMap<string, Position>;
  readonly collapsed: ReadonlySet<string>;
  /** The module calls that are drawn open. Without this or any position, they are chosen automatically. */
  readonly expanded?: ReadonlySet<string> | undefined;
  readonly notes: readonly Note[];
  /** Renames that no `moved` block records yet: the address that Terraform's state may hold, and the present one. */
  readonly pendingMoves?: ReadonlyMap<string, string>;
  /** By name. */
  readonly environments?: ReadonlyMap<string, Environment>;
  /** The views of the architecture, by name. */
  readonly views?: ReadonlyMap<string, Arrangement>;
}

/**
 * Everything that is undoable and stored. Paths are relative to the project's root, with forward
 * slashes; a module outside the root starts with `../`. The root folder is `""`.
 */
export interface Document {
  readonly files: ReadonlyMap<string, string>;
  /** By module folder. A module that was never arranged has none. */
  readonly layouts: ReadonlyMap<string, Layout>;
}

export const EMPTY_LAYOUT: Layout = { positions: new Map(), collapsed: new Set(), notes: [] };

export function documentOf(files: Readonly<Record<string, string>>): Document {
  return { files: new Map(Object.entries(files)), layouts: new Map() };
}

export function layoutOf(document: Document, dir: string): Layout {
  return document.layouts.get(dir) ?? EMPTY_LAYOUT;
}

/** The address of the module's own block that a key of the layout is under: a call, for a node inside it. */
export function outerAddress(key: string): string {
  return /^module\.[^.[ ]+(?=[.[])/.exec(key)?.[0] ?? key;
}
