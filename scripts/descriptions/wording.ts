// Pulumi's generator rewrote the providers' documentation for TypeScript. This turns it back, and drops what
// makes sense only on a page: links, examples and "see below".

/** Terraform's spelling of names, by Pulumi's. */
export interface Vocabulary {
  /** `aws.sqs.Queue` gives `aws_sqs_queue`. */
  readonly types: ReadonlyMap<string, string>;
  /** The members and allowed values of the type that is being described. */
  readonly own: ReadonlyMap<string, string>;
  /** The members and allowed values of all the provider's types. */
  readonly all: ReadonlyMap<string, string>;
}

export function camelCase(name: string): string {
  return name.replace(/_+([a-z\d])/g, (_, letter: string) => letter.toUpperCase());
}

const PAGE_PARTS: readonly (readonly [RegExp, string])[] = [
  [/```[^]*?(?:```|$)|<!--[^]*?(?:-->|$)|^@deprecated[^]*|^import \* as [^]*|^#[^]*/gm, ""],
  [/\[((?:[^[\]]|\[\d*\])*)\]\((?:[^()\s]|\([^()\s]*\))*\)?/g, "$1"],
  [/\]\(http[^()\s]*\)/g, ""],
  [/^ *[-~!]?> ?|\\$|^ *\|.*/gm, ""],
  // The heading of the next part of the page ends up in the last comment before it.
  [/\n\s*(?:The following (?:arguments|attributes)|In addition to (?:all|the) arguments)[^]*/g, ""],
  [/\*\*|<\/?(?:br|elided|b|p) ?\/?>|(?<![\w`])__(?=[A-Z])|(?<=[:.])__/g, ""],
  [/\\(?=[_*[\]<>])/g, ""],
  [/^\s*\((?:Optional|Required)[^)]*\)\s*/, ""],
  // Lines are joined, except between paragraphs and before the items of a list.
  [/(?<!\n)\n(?!\n| *[*-] )/g, " "],
  [
    /,? (?:as |which is |which are )?(?:defined|documented|detailed|described|specified) (?:below|above)(?=[.,]|$)/gm,
    "",
  ],
  [/ ?\((?:see (?:\w+ ){0,5}|(?:\w+ ){0,2})(?:below|above)\.?\)|,? - see below/gi, ""],
];

/** A sentence that only points to another part of the page. */
const POINTER =
  /(?<=^|[.!?] )(?:(?:[Ss]ee|Refer to|Please see) (?:[^.\n]|\.(?=\S))*\b(?:below|above)\b[^.\n]*|See (?:the )?`\w+`(?: [Bb]lock)?(?: for (?:more )?details)?|(?:Detailed|Documented|Defined|Described|Details) (?:below|above)|(?:Fields|Structure|Arguments?|Attributes|Parameters)(?: is| are)?)(?:\.|$) ?/gm;

const PULUMI_WORDS: readonly (readonly [RegExp, string])[] = [
  [/\bpulumi up\b/g, "terraform apply"],
  [/\bpulumi preview\b/g, "terraform plan"],
  [/(?<![\w/.@-])pulumi(?![\w/-])/g, "terraform"],
  [/\bPulumi\b/g, "Terraform"],
  [/\b[Tt]his provider\b(?! [a-z]+ (?:is|are)\b)/g, "Terraform"],
  [/\b(?:ignoreChanges|Ignore Changes)(?=`)/g, "ignore_changes"],
  [/(?<=`ignore_changes`) resource option/g, " lifecycle argument"],
  [/\bdependsOn(?=`)/g, "depends_on"],
  [/\bcreateBeforeDestroy\b/g, "create_before_destroy"],
];

const TYPE_NAME = /\b(?:aws|azure)\.(?:\w+\.)?(?:get)?[A-Z]\w*/g;
const CAMEL_CASE = /(?<![\w:/-])[a-z][a-z\d]*[A-Z\d]\w*/g;

function replaceAll(text: string, rules: typeof PAGE_PARTS): string {
  return rules.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
}

/** Outside a code span, only the type's own names are respelled: "iOS" and "vCPU" are words. */
function respell(text: string, { types, own, all }: Vocabulary): string {
  return text
    .replace(TYPE_NAME, (name) => types.get(name) ?? name)
    .replace(CAMEL_CASE, (word, offset: number, whole: string) => {
      const isCode = whole[offset - 1] === "`" || whole[offset + word.length] === "`";
      return own.get(word) ?? (isCode ? all.get(word) : undefined) ?? word;
    });
}

/** Says only that a block is a block. */
const EMPTY =
  /^(?:An?|One or more|The|A list of) `\w+` (?:blocks?|objects?)\.?$|^(?:Configuration block)?\.?$/;

/** A member's comment as a description, or `""`. */
export function descriptionOf(comment: string, vocabulary: Vocabulary): string {
  const plain = replaceAll(comment.trim(), PAGE_PARTS).replace(POINTER, "");
  const text = respell(replaceAll(plain, PULUMI_WORDS), vocabulary)
    .replace(/^[\s.:-]+(?=[A-Z])/, "")
    .replace(/ {2,}/g, " ")
    .replace(/ *\n\s*/g, "\n")
    .trim();
  return EMPTY.test(text) ? "" : text;
}

/** The first paragraph that is not a note, cut to two sentences. */
export function summaryOf(introduction: string, vocabulary: Vocabulary): string {
  const paragraph = introduction.split(/\n\s*\n/).find((each) => /^\s*[A-Z[`]/.test(each)) ?? "";
  const sentences = descriptionOf(paragraph, vocabulary).split(/(?<=[a-z)`]{2}\.) (?=[A-Z])|\n/);
  return sentences
    .filter(
      (sentence) =>
        !/^(?:For (?:more |additional )?(?:information|details)|See |More information)/.test(sentence),
    )
    .slice(0, 2)
    .join(" ");
}
