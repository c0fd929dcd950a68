import fuzzysort from "fuzzysort";
import {
  entryKey,
  isTypeEntry,
  LANGUAGE_ENTRIES,
  type PaletteEntry,
  type TypeEntry,
  isCloud,
} from "./entries";
import { providerTitle, serviceOf } from "./services";
import { nearest } from "../../checks/diagnostics/spelling";
import { synonymsOf } from "./common-types";

/** How well an entry matches, best first. */
const MATCH = { exact: 0, named: 1, common: 2, words: 3, service: 4, otherCloud: 5, inside: 6 } as const;

const KIND_ORDER = ["variable", "local", "output", "module", "resource", "data", "ephemeral"];
const KIND_PREFIX = /^(data|ephemeral|resource(?= +"?\w+_))(?: source)?[ .]+/;

/** Words run together, so that "s3buck" can cross from one into the next. */
interface Phrase {
  readonly text: string;
  readonly starts: readonly number[];
}

interface Searchable {
  readonly name: Phrase;
  /** Names that mean this very entry: its type without the provider, and the everyday ones. */
  readonly aliases: readonly string[];
  /** The type, and other words for its service. */
  readonly withSynonyms: Phrase;
  readonly described: Phrase;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

function phraseOf(source: string): Phrase {
  const starts: number[] = [];
  let text = "";
  for (const word of wordsOf(source)) {
    starts.push(text.length);
    text += word;
  }
  return { text, starts };
}

function hasWords({ text, starts }: Phrase, words: readonly string[]): boolean {
  // Most phrases lack the word altogether, which is quicker to see.
  return words.every((word) => text.includes(word) && starts.some((start) => text.startsWith(word, start)));
}

function describe(entry: PaletteEntry): Searchable {
  const name = phraseOf(entry.type);
  if (!isTypeEntry(entry)) {
    return {
      name,
      aliases: [name.text, `${name.text}s`],
      withSynonyms: name,
      described: phraseOf(`${entry.type} ${entry.description}`),
    };
  }
  const names = entry.common?.names ?? [];
  const provider = `${providerTitle(entry.provider.name)} ${entry.provider.name === "google" ? "gcp" : ""}`;
  const clouds = entry.service ? [...wordsOf(provider), wordsOf(provider).slice(0, 2).join("")] : [];
  return {
    name,
    aliases: [name.text.slice(name.starts[1]), ...names]
      .map((alias) => wordsOf(alias).join(""))
      .flatMap((alias) => [alias, ...clouds.map((cloud) => cloud + alias)]),
    withSynonyms: phraseOf([entry.type, ...synonymsOf(entry.type)].join(" ")),
    described: phraseOf(
      [
        entry.type,
        provider,
        ...synonymsOf(entry.type),
        ...(entry.common ? names : [serviceOf(entry.type)]),
      ].join(" "),
    ),
  };
}

const searchables = new WeakMap<PaletteEntry, Searchable>();

/** Working this out for every type is most of a first search, so the page does it ahead. */
export function searchableOf(entry: PaletteEntry): Searchable {
  const searchable = searchables.get(entry) ?? describe(entry);
  searchables.set(entry, searchable);
  return searchable;
}

function matchOf(entry: PaletteEntry, words: readonly string[], joined: string): number | undefined {
  const { name, aliases, withSynonyms, described } = searchableOf(entry);
  if (name.text === joined) return MATCH.exact;
  if (aliases.includes(joined)) return MATCH.named;
  if ((!isTypeEntry(entry) || entry.common) && hasWords(described, words)) return MATCH.common;
  if (hasWords(withSynonyms, words)) return MATCH.words;
  if (hasWords(described, words)) return MATCH.service;
  return words.every((word) => name.text.includes(word)) ? MATCH.inside : undefined;
}

/** Compared in order, lower first. */
function sortKeys(entry: PaletteEntry, match: number, query: string): number[] {
  const type = isTypeEntry(entry) ? entry : undefined;
  return [
    Number(entry.type !== query),
    // A type that the version in use lacks ranks after every other, unless it is asked for by name.
    match === MATCH.exact ? match : match + (type?.needsVersion ? MATCH.inside : 0),
    Number(Boolean(type && !type.common && type.kind !== "resource")),
    Number(Boolean(type && !type.inUse)),
    Number(!type?.service),
    KIND_ORDER.indexOf(entry.kind),
    Number(!entry.type.startsWith(query)),
    type?.common?.rank ?? Number.MAX_SAFE_INTEGER,
    entry.type.length,
  ];
}

function compareKeys(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((key, position) => key !== b[position]);
  return (a[at] ?? 0) - (b[at] ?? 0);
}

function matches(entries: readonly PaletteEntry[], query: string): PaletteEntry[] {
  const words = wordsOf(query);
  const joined = words.join("");
  const usesCloud = entries.some((entry) => isTypeEntry(entry) && entry.inUse && isCloud(entry));
  const found = entries.flatMap((entry) => {
    const match = matchOf(entry, words, joined);
    if (match === undefined) return [];
    // Asked for by name, a resource comes before the data source of that name, however common that is.
    if (match === MATCH.exact) return { entry, keys: sortKeys(entry, match, query).with(2, 0) };
    // In an AWS project, "kafka" means MSK, though only Google has types with that word in them.
    const isOtherCloud = usesCloud && isTypeEntry(entry) && !entry.inUse && isCloud(entry);
    const keys = sortKeys(entry, isOtherCloud ? Math.max(match, MATCH.otherCloud) : match, query);
    return { entry, keys: keys.toSpliced(2, 0, match) };
  });
  return found.sort((a, b) => compareKeys(a.keys, b.keys)).map(({ entry }) => entry);
}

/** Replaces each word that begins no known word with the nearest one: "instnace" with "instance". */
function respelled(entries: readonly PaletteEntry[], words: readonly string[]): string {
  const vocabulary = new Set<string>();
  for (const entry of entries) {
    const { text, starts } = searchableOf(entry).described;
    starts.forEach((start, index) => vocabulary.add(text.slice(start, starts[index + 1])));
  }
  const known = [...vocabulary];
  const isKnown = (word: string): boolean => known.some((other) => other.startsWith(word));
  return words.map((word) => (isKnown(word) ? word : (nearest(word, known) ?? word))).join(" ");
}

function ranked(entries: readonly PaletteEntry[], query: string): PaletteEntry[] {
  const words = wordsOf(query);
  if (words.length === 0) return [];
  const found = matches(entries, query);
  if (found.length > 0) return found;
  // Letters left out: "secgrp".
  const abbreviated = fuzzysort.go(words.join(""), entries, { key: entryKey, limit: 50, threshold: 0.15 });
  return [...new Set([...matches(entries, respelled(entries, words)), ...abbreviated.map(({ obj }) => obj)])];
}

/** The entries that match, best first. "data …" and "ephemeral …" put that kind first. */
export function searchPalette(types: readonly TypeEntry[], text: string): PaletteEntry[] {
  const query = text.trim().toLowerCase();
  // Who types the name of a type wants that type alone.
  const entries = [...LANGUAGE_ENTRIES, ...types.filter(({ service }) => !service || !query.includes("_"))];
  const [prefix, kind] = KIND_PREFIX.exec(query) ?? [];
  if (prefix === undefined) return ranked(entries, query);
  const ofKind = entries.filter((entry) => entry.kind === kind);
  const narrowed = ranked(ofKind, query.slice(prefix.length).replaceAll('"', ""));
  // "data factory" is a service's name, and no request for data sources.
  const service = `_${query.replaceAll(" ", "_")}`;
  const ofService = types.filter((entry) => entry.type.includes(service));
  return [...new Set([...ranked(ofService, query), ...narrowed])];
}
