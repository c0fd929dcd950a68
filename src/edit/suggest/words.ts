/** Words that providers use for one thing, each mapped to the same spelling. Longer phrases come first. */
const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/\b(load ?balancer|alb|nlb|elb)\b/g, "lb"],
  [/\b(virtual network|vnet|vpc)\b/g, "network"],
  [/\b(virtual machine|vm)\b/g, "machine"],
  [/\bnetwork interface\b|\bnic\b/g, "interface"],
  [/\bsubnetwork\b/g, "subnet"],
  [/\bdatabase\b/g, "db"],
  [/\bconfiguration\b/g, "config"],
  [/\bcert\b/g, "certificate"],
  [/\bauto ?scaling\b/g, "autoscaling"],
  [/\bpublic ip address\b/g, "public ip"],
  [/\bapplication insight\b/g, "app insight"],
];

/** What an argument's last words ask for, as attributes of the block referred to, likeliest first. */
const SUFFIXES: readonly (readonly [RegExp, readonly string[]])[] = [
  [/(^| )(resource )?id$/, ["id"]],
  [/(^| )arn$/, ["arn"]],
  [/(^| )name$/, ["name", "id"]],
  [/(^| )self link$/, ["self_link", "id"]],
  [/(^| )identifier$/, ["identifier", "id"]],
  [/(^| )(url|uri)$/, ["url", "uri", "self_link", "endpoint", "id"]],
  [/(^| )email$/, ["email"]],
];

export interface Phrase {
  /** The words that name a thing: `vpc_security_group_ids` gives network, security, group. */
  readonly words: readonly string[];
  /** The attributes that its suffix asks for. */
  readonly wants: readonly string[];
}

const phrases = new Map<string, Phrase>();

function singular(word: string): string {
  if (word.endsWith("ies")) return `${word.slice(0, -3)}y`;
  if (/(ss|ch|sh|x|alias)es$/.test(word)) return word.slice(0, -2);
  return /(ss|us|is|alias|dns|kms|aws|sns|sqs|ecs|eks|efs|rds|ebs|\bos)$/.test(word)
    ? word
    : word.replace(/s$/, "");
}

export function wordsOf(name: string): string[] {
  const split = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean)
    .map(singular)
    .join(" ");
  return SYNONYMS.reduce((text, [pattern, word]) => text.replace(pattern, word), split)
    .split(" ")
    .filter(Boolean);
}

export function phraseOf(name: string): Phrase {
  let phrase = phrases.get(name);
  if (!phrase) {
    const text = wordsOf(name).join(" ");
    const [suffix, wants = []] = SUFFIXES.find(([pattern]) => pattern.test(text)) ?? [];
    phrase = { words: (suffix ? text.replace(suffix, "") : text).split(" ").filter(Boolean), wants };
    phrases.set(name, phrase);
  }
  return phrase;
}

/** A type's words, without its provider. */
export function typeWords(type: string): readonly string[] {
  return phraseOf(`${type.slice(type.indexOf("_") + 1)}_id`).words;
}

/** Nouns that say little without the word before them: a "security group" is no "target group". */
export const WEAK_NOUNS = new Set([
  "group",
  "policy",
  "rule",
  "config",
  "set",
  "profile",
  "account",
  "association",
  "attachment",
  "service",
  "endpoint",
  "version",
  "pool",
  "template",
]);

/** Nouns that many services use, each for a thing of its own: an `instance` may be a machine or a database. */
export const SHARED_NOUNS = new Set([
  "instance",
  "cluster",
  "function",
  "policy",
  "table",
  "server",
  "key",
  "db",
  "domain",
  "stack",
]);

/** From 0 to 1: how surely some words name a thing of a type. The last noun of each matters most. */
export function similarity(words: readonly string[], type: readonly string[]): number {
  const noun = words.at(-1);
  if (noun === undefined || type.length === 0) return 0;
  const shared = words.filter((word) => type.includes(word)).length;
  if (shared === 0) return type.join("").endsWith(words.join("")) && noun.length > 3 ? 0.7 : 0;
  const coverage = shared / words.length / 2 + shared / type.length / 2;
  if (noun !== type.at(-1))
    return (type.includes(noun) || words.includes(type.at(-1) ?? "") ? 0.2 : 0.05) + 0.3 * coverage;
  const disagrees = WEAK_NOUNS.has(noun) && words.length > 1 && type.length > 1 && shared === 1;
  return disagrees ? 0.25 : 0.6 + 0.4 * coverage;
}
