/** Recognises secrets that nothing marks as sensitive, by their names and by the text around them. */

const NAME = "password|passwd|passphrase|secret|secret_string|(?:private|secret|access|api)_?key(?:_pem)?";

const SECRET_NAME = new RegExp(`(?:${NAME}|(?:^|[_-])token)$`, "i");

/** For where there is no schema, for the keys of maps, and for what a provider forgot to mark. */
export function isSecretName(name: string | number | undefined): boolean {
  return typeof name === "string" && SECRET_NAME.test(name);
}

/** A variable that is called `db_secret` nearly always names a secret, and doesn't hold it. */
export function isSecretVariable(name: string): boolean {
  return isSecretName(name) && !/(?<!client_)secret$/i.test(name);
}

/** With the backslashes that it has in JSON within JSON. */
const QUOTE = String.raw`\\{0,3}["']`;
/** A reference in CloudFormation, or a command in PowerShell. */
const LOOKUP = String.raw`!(?:Ref|GetAtt|ImportValue)\s|(?:Get|Invoke)-\w{1,40} `;
/** The start of a value that is written out: no flag, ARN, variable, command or structure. */
const LITERAL = String.raw`[ \t]{0,40}(?!${LOOKUP})(?:${QUOTE})?(?!(?:true|false|null|%s)\b|arn:)[^\s"'\x60$\\{}[\]<,;=]`;

const SECRET_IN_TEXT = new RegExp(
  [
    // JSON, YAML, a shell script, a connection string. Without a quote or a space, a colon is that of an ARN.
    String.raw`(?:${NAME}|accountkey|token)(?:${QUOTE} ?[:=]| {0,40}=|:(?= ))${LITERAL}`,
    // A container's environment, as a list of names and values.
    String.raw`(?:${NAME}|token)(?:${QUOTE})?,?\s{0,80}(?:${QUOTE})?value(?:${QUOTE})? ?:${LITERAL}`,
    String.raw`://[^\s/:@"]{0,100}:[^\s/@"$][^\s/@"]{0,200}@`,
    String.raw`bearer [\w.-]{12}`,
    String.raw`private key(?: block)?-----`,
  ].join("|"),
  "i",
);

/** Whether a document, a script or a URL has a secret written in it. */
export function holdsSecret(text: string): boolean {
  return SECRET_IN_TEXT.test(text);
}
