/**
 * What generated expressions are made of. `<name>` stands for another expression of that sort. Some
 * forms fail for some operands on purpose, so that errors are compared too. `#{` stands for `${`.
 */
export interface Sort {
  readonly leaves: readonly string[];
  readonly forms: readonly string[];
}

const lines = (text: string): string[] =>
  text
    .split(/\n| ¦ /)
    .map((line) => line.trim())
    .filter(Boolean);

function sort(leaves: string, forms = ""): Sort {
  return { leaves: lines(leaves), forms: lines(forms) };
}

export const GRAMMAR: Readonly<Record<string, Sort>> = {
  string: sort(
    String.raw`"" ¦ "a" ¦ "web" ¦ "Hello World" ¦ "eu-west-1" ¦ "a,b,,c" ¦ "  padded \t" ¦ "line\nnext\n" ¦ "42" ¦ "true"
    "naïve café" ¦ "straße" ¦ "日本語" ¦ "👍🏽 ok" ¦ "e\u0301" ¦ "<a&b>" ¦ "say \"hi\"" ¦ "/srv/../a//b.txt" ¦ "x_y-z.w" ¦ "1.50"`,
    String.raw`upper(<string>) ¦ lower(<string>) ¦ title(<string>) ¦ trimspace(<string>) ¦ chomp(<string>) ¦ strrev(<string>)
    trim(<string>, <string>) ¦ trimprefix(<string>, <string>) ¦ trimsuffix(<string>, <string>) ¦ indent(<small>, <string>)
    substr(<string>, <small>, <small>) ¦ substr(<string>, -<positive>, <small>) ¦ substr(<string>, <small>, -1)
    replace(<string>, <string>, <string>) ¦ replace(<string>, <slashed>, <replacement>) ¦ join(<string>, <strings>)
    basename(<string>) ¦ dirname(<string>) ¦ md5(<string>) ¦ sha1(<string>) ¦ sha256(<string>) ¦ sha512(<string>)
    base64sha256(<string>) ¦ base64sha512(<string>) ¦ base64encode(<string>) ¦ base64decode(base64encode(<string>))
    base64decode(<string>) ¦ urlencode(<string>) ¦ textencodebase64(<string>, "UTF-16LE") ¦ uuidv5("dns", <string>)
    textdecodebase64(textencodebase64(<string>, "UTF-16LE"), "UTF-16LE") ¦ jsonencode(<any>) ¦ yamlencode(<any>)
    tostring(<number>) ¦ tostring(<bool>) ¦ coalesce(<string>, <string>, <number>) ¦ element(<strings>, <small>)
    lookup(<map>, <key>, <string>) ¦ format(<text verb>, <string>) ¦ format(<number verb>, <number>) ¦ format("%v|%#v", <any>, <any>)
    format(<integer verb>, <integer>) ¦ format("%[2]s %[1]t %%", <bool>, <string>) ¦ "#{<string>}-#{<number>}" ¦ "#{<bool>}!"
    "%{ if <bool> }yes%{ else }#{<string>}%{ endif }" ¦ "%{ for i, v in <strings> ~} #{i}=#{v}; %{~ endfor }"
    (<bool> ? <string> : <number>) ¦ try(<strings>[<small>], <string>) ¦ try(<map>[<key>], "none") ¦ nonsensitive(sensitive(<string>))
    <cidr> ¦ cidrhost(<cidr>, <integer>) ¦ cidrnetmask(<cidr>) ¦ <time> ¦ formatdate(<layout>, <time>)`,
  ),
  small: sort("0 ¦ 1 ¦ 2 ¦ 3"),
  positive: sort("1 ¦ 2 ¦ 3 ¦ 4 ¦ 8"),
  integer: sort(
    "0 ¦ 1 ¦ 2 ¦ 7 ¦ 10 ¦ 255 ¦ -1 ¦ -12 ¦ 65536 ¦ 123456789012 ¦ 9007199254740993",
    `length(<string>) ¦ length(<strings>) ¦ length(<map>) ¦ floor(<number>) ¦ ceil(<number>) ¦ (<integer> + <integer>)
    parseint(<digits>, <base>) ¦ index(<strings>, <string>) ¦ signum(<integer>) ¦ timecmp(<time>, <time>) ¦ (<integer> % <positive>)`,
  ),
  number: sort(
    `0.1 ¦ 0.2 ¦ 1.5 ¦ -2.25 ¦ 3 ¦ 100 ¦ 1e3 ¦ 2.5e-3 ¦ 1234567.891 ¦ "12"`,
    `<integer> ¦ (<number> + <number>) ¦ (<number> - <number>) ¦ (<number> * <number>) ¦ (<number> / <positive>) ¦ (<number> / <number>)
    (<number> % <number>) ¦ (length(<string>) / length(<string>)) ¦ abs(<number>) ¦ min(<number>, <number>) ¦ max(<numbers>...) ¦ sum(<numbers>)
    pow(<positive>, <small>) ¦ log(<positive>, 2) ¦ log(1000, 10) ¦ tonumber(<string>) ¦ (<bool> ? <number> : <number>)`,
  ),
  bool: sort(
    "true ¦ false",
    `!<bool> ¦ (<bool> && <bool>) ¦ (<bool> || <bool>) ¦ (<number> < <number>) ¦ (<number> >= <number>) ¦ (<any> == <any>)
    (<strings> != <strings>) ¦ (<number> == <number>) ¦ contains(<strings>, <string>) ¦ startswith(<string>, <string>) ¦ tobool(<string>)
    endswith(<string>, <string>) ¦ strcontains(<string>, <string>) ¦ can(<any>) ¦ can(regex(<pattern>, <string>)) ¦ issensitive(<string>)
    alltrue([<bool>, <bool>]) ¦ anytrue([for v in <strings> : v == <string>]) ¦ (tolist(<strings>) == <strings>) ¦ (<bool> || <any>.a == 1)`,
  ),
  strings: sort(
    `[] ¦ ["a"] ¦ ["b", "a", "b"] ¦ ["web", "", "Zone", "10", "9"] ¦ tolist(["x", "y"]) ¦ toset(["n", "a", "é"])`,
    `[<string>, <string>] ¦ split(<string>, <string>) ¦ split(",", <string>) ¦ concat(<strings>, <strings>) ¦ distinct(<strings>)
    compact(<strings>) ¦ sort(<strings>) ¦ reverse(<strings>) ¦ slice(<strings>, 0, <small>) ¦ keys(<map>) ¦ values(<map>) ¦ toset(<strings>)
    tolist(<strings>) ¦ flatten([<strings>, [<strings>]]) ¦ setunion(<strings>, <numbers>) ¦ setintersection(<strings>, <strings>)
    setsubtract(<strings>, <strings>) ¦ formatlist("%s/%v", <strings>, <number>) ¦ coalescelist(<strings>, <strings>) ¦ <objects>[*].name
    [for v in <strings> : upper(v) if v != <string>] ¦ [for k, v in <map> : "#{k}:#{v}"] ¦ (<bool> ? <strings> : <strings>)
    regexall("[a-z]+", <string>) ¦ cidrsubnets(<cidr>, <positive>, <positive>, <positive>) ¦ matchkeys(<strings>, <strings>, <strings>)`,
  ),
  numbers: sort(
    "[1] ¦ [3, 1, 2] ¦ [0.5, 10, -4]",
    "[<number>, <number>] ¦ range(<small>) ¦ range(<small>, <positive>, 0.7) ¦ range(<positive>, <small>) ¦ toset(<numbers>) ¦ <objects>.*.size",
  ),
  map: sort(
    `{} ¦ { a = "x" } ¦ { b = "1", a = "2", Name = "web" } ¦ tomap({ a = 1, c = "z" })`,
    `{ a = <string>, (<string>) = <number> } ¦ merge(<map>, <map>) ¦ merge(<map>, null) ¦ zipmap(["a", "b"], [<string>, <string>])
    zipmap(<strings>, <strings>) ¦ tomap(<map>) ¦ { for v in <strings> : v => upper(v) } ¦ (<bool> ? <map> : <map>)`,
  ),
  objects: sort(
    String.raw`[{ name = "b", size = 2 }, { name = "a", size = 10 }] ¦ csvdecode("name,size\nx,1\n\"y,\"\"z\",2\n")`,
    "[{ name = <string>, size = <number> }] ¦ tolist(<objects>) ¦ toset(<objects>) ¦ concat(<objects>, <objects>) ¦ distinct(<objects>)",
  ),
  any: sort(
    "null ¦ 1 ¦ [] ¦ {} ¦ [null, 1] ¦ { a = { b = [true] } }",
    String.raw`<string> ¦ <number> ¦ <bool> ¦ <strings> ¦ <numbers> ¦ <map> ¦ <objects> ¦ [<any>, <any>] ¦ { a = <any> } ¦ <any>[*]
    jsondecode(jsonencode(<any>)) ¦ yamldecode(yamlencode(<any>)) ¦ yamldecode(<yaml>) ¦ regex(<pattern>, <string>) ¦ regexall(<pattern>, <string>)
    chunklist(<strings>, <small>) ¦ setproduct(<strings>, <numbers>) ¦ transpose({ a = <strings>, b = <strings> }) ¦ one(<strings>)
    { for v in <strings> : length(v) => v... } ¦ (<bool> ? <any> : <any>) ¦ try(<any>.a, <any>[0], null) ¦ coalesce(<any>, <any>)`,
  ),
  careless: sort(
    "null",
    `tolist(<any>) ¦ toset(<any>) ¦ tomap(<any>) ¦ length(<any>) ¦ merge(<any>, <any>) ¦ concat(<any>, <any>) ¦ flatten(<any>)
    lookup(<any>, "a", <any>) ¦ keys(<any>) ¦ contains(<any>, <any>) ¦ element(<any>, <integer>) ¦ sum(<any>) ¦ tolist([<any>, <any>])
    (<any> + <any>) ¦ (<any> && <any>) ¦ <any>[<any>] ¦ "x#{<any>}" ¦ format("%d %s", <any>, <any>) ¦ setunion(<any>, <any>) ¦ join(<any>, <any>)
    coalescelist(<any>, <any>) ¦ [for v in <any> : v] ¦ jsondecode(<string>) ¦ one(<any>) ¦ index(<any>, <any>) ¦ setproduct(<any>, <any>)
    reverse(<any>) ¦ distinct(<any>) ¦ compact(<any>) ¦ formatlist("%v", <any>) ¦ zipmap(<any>, <any>) ¦ transpose(<any>) ¦ tostring(<any>)`,
  ),
  key: sort(`"a" ¦ "b" ¦ "Name" ¦ "missing"`),
  digits: sort(`"101" ¦ "-77" ¦ "FF" ¦ "zZ" ¦ "123456789012345678901234567890"`),
  base: sort("2 ¦ 10 ¦ 16 ¦ 36 ¦ 62"),
  pattern: sort(
    String.raw`"^[a-z]+$" ¦ "\\d+" ¦ "(\\w)(\\w)?" ¦ "(?P<first>.)(?P<rest>.*)" ¦ "(?i)hello|WEB" ¦ "[[:upper:]]" ¦ "\\pL*" ¦ "a*" ¦ "(?=x)"`,
  ),
  slashed: sort(String.raw`"/[aeiou]/" ¦ "/(\\w+)-(\\w+)/" ¦ "/\\s*/" ¦ "/^/" ¦ "/(?P<c>.)$/"`),
  replacement: sort(`"" ¦ "_" ¦ "$2.$1" ¦ "$#{1}x$1x" ¦ "[$0$c]"`),
  "text verb": sort(`"%s" ¦ "%q" ¦ "%10s|" ¦ "%-6s|" ¦ "%.2s" ¦ "%v" ¦ "%05s"`),
  "number verb": sort(`"%f" ¦ "%.2f" ¦ "%8.1f" ¦ "%+.0f" ¦ "%e" ¦ "%g" ¦ "%v" ¦ "%s"`),
  "integer verb": sort(`"%d" ¦ "%03d" ¦ "%-5d|" ¦ "%+d" ¦ "%x" ¦ "%X" ¦ "%o" ¦ "%08b" ¦ "%v"`),
  cidr: sort(
    `"10.0.0.0/16" ¦ "192.168.1.77/24" ¦ "172.16.0.0/12" ¦ "0.0.0.0/0" ¦ "fd00:fd12:3456:7890::/56" ¦ "2001:db8:0:0:1::/80" ¦ "010.0.0.0/8"`,
    "cidrsubnet(<cidr>, <positive>, <small>)",
  ),
  time: sort(
    `"2024-02-29T23:59:59Z" ¦ "2018-01-02T03:04:05+05:30" ¦ "1999-12-31T12:00:00.5-08:00"`,
    "timeadd(<time>, <duration>)",
  ),
  duration: sort(`"1s" ¦ "-90m" ¦ "1h30m" ¦ "8760h" ¦ "1.5h" ¦ "500ms" ¦ "1d"`),
  layout: sort(
    `"YYYY-MM-DD" ¦ "EEE, D MMM YY hh:mm:ss ZZZ" ¦ "EEEE MMMM" ¦ "H:mmaa 'o''clock' Z" ¦ "HH AA ZZZZ ZZZZZ" ¦ "YYY"`,
  ),
  yaml: sort(
    String.raw`"a: 1\nb: [x, 'y', true]\nc:\n" ¦ "- yes\n- n\n- ~\n- 1.5\n- 10.0.0.1" ¦ "text: |\n  one\n  two\n" ¦ "plain words" ¦ "{on: off, 3: x}"`,
  ),
};
