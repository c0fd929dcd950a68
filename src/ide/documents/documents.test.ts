import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CHANGES, documentsIn, tryEdit } from "../../../scripts/sweep/document-edits";
import { contextOf, hcl, packs, perform, withSchemas } from "../../../tests/support/editing";
import { setText } from "../../edit/operations/files";
import { attributeOf, pathText } from "../../hcl/path";
import { evaluate, resultOf } from "../../terraform/eval/evaluate";
import { string } from "../../terraform/values/value";
import { blockForm } from "../form/block-form";
import { readSection } from "../form/sections";
import { completeDocument } from "./completion";
import { problemsOf, writeDocument } from "./document";

function open(context, path) {
  const [block] = context.module.blocks;
  const document = documentsIn(context, block).find((each) => pathText(each.path) === path)!;
  const write = (text) =>
    perform(context, writeDocument(block.id, document, text)).document.files.get("main.tf");
  return { block, document, write };
}

const POLICY = hcl(`
  resource "aws_iam_policy" "a" {
    policy = jsonencode({ # reviewed
      Version = "2012-10-17"
      Statement = [
        # For the reports
        {
          Effect = "Allow"
          Action = [
            "s3:GetObject", # downloads
            "s3:ListBucket"
          ]
          Resource = [aws_s3_bucket.a.arn, "\${aws_s3_bucket.a.arn}/$\${aws:username}/*"]
        },
        var.extra, /* set by the caller */
      ]
    })
  }`);

describe("jsonencode", () => {
  const { document, write } = open(contextOf(POLICY), "policy");

  test("shows as JSON, with references as interpolations", () => {
    expect(document).toMatchObject({ form: "jsonencode", policy: "identity" });
    expect(JSON.parse(document.text).Statement).toEqual([
      {
        Effect: "Allow",
        Action: ["s3:GetObject", "s3:ListBucket"],
        Resource: ["${aws_s3_bucket.a.arn}", "${aws_s3_bucket.a.arn}/$${aws:username}/*"],
      },
      "${var.extra}",
    ]);
  });

  test("text that says the same changes nothing", () => {
    expect(write(document.text)).toBe(POLICY);
    expect(write(JSON.stringify(JSON.parse(document.text)))).toBe(POLICY);
  });

  test.each([
    ['"s3:GetObject"', '"s3:PutObject"', '"s3:GetObject"', '"s3:PutObject"'],
    [
      '"s3:ListBucket"',
      '"s3:ListBucket", "${var.a}"',
      '"s3:ListBucket"\n',
      '"s3:ListBucket",\n          var.a\n',
    ],
    ['"s3:GetObject", ', "", '          "s3:GetObject", # downloads\n', ""],
    [
      '"Effect"',
      '"Sid": "${aws:x}", "Effect"',
      "        Effect",
      '        Sid    = "$${aws:x}"\n        Effect',
    ],
  ])("changing %s to %s changes only that", (from, to, before, after) => {
    expect(write(document.text.replace(from, () => to))).toBe(POLICY.replace(before, () => after));
  });

  test.each([
    ['{"a": 1,}', /comma/],
    ['{"a": "${var.}"}', /not a valid expression/],
    ['"text"', /object or a list/],
    ["[".repeat(50_000), /nested/],
    [" ".repeat(500_001), /limit/],
  ])("what it can't hold is refused (%#)", (text, reason) => {
    expect(() => write(text)).toThrow(reason);
  });

  test("a field that changed meanwhile is not overwritten", () => {
    const context = perform(contextOf(POLICY), setText("main.tf", POLICY.replace("Allow", "Deny")));
    expect(() => perform(context, writeDocument("aws_iam_policy.a", document, "{}"))).toThrow(/has changed/);
  });
});

test("a heredoc keeps its marker, margin and line ends, and the shell's variables are escaped", () => {
  const text =
    "locals {\r\n\ta = base64encode(<<-SH\r\n\t\t#!/bin/sh\r\n\t\t  echo ${var.a}\r\n\r\n\t\tSH\r\n\t)\r\n}\r\n";
  const { document, write } = open(contextOf(text), "value");
  expect(document).toMatchObject({ language: "shell", text: "#!/bin/sh\n  echo ${var.a}\n" });
  expect(write(`${document.text}\necho \${HOME} \${A:-\${var.b}} %{code}`)).toBe(
    text.replace("\t\tSH\r", () => "\t\techo $${HOME} $${A:-${var.b}} %%{code}\r\n\t\tSH\r"),
  );
  expect(write("SH")).toContain("<<-SH_\r\n\t\tSH\r\n\t\tSH_\r\n");
});

describe("what the editor shows is the value that Terraform reads", () => {
  const valueIn = (text: string) => {
    const { body } = contextOf(text).module.blocks[0]!;
    const { value } = evaluate(attributeOf(body, "value")!.value, () => resultOf(string("X")));
    return value.kind === "string" ? value.value : value.kind;
  };
  const written = (code: string, text: string) =>
    open(contextOf(`locals {\n  a = ${code}\n}\n`), "value").write(text)!;

  test.each([
    [String.raw`"\u0024{var.a}"`, "${var.a}"],
    [String.raw`"$\u007bvar.a} \u0025{ if var.a }"`, "${var.a} %{ if var.a }"],
    ['"\\u0024${var.a}"', "$X"],
    ['"\\u0024$${var.a}"', "$${var.a}"],
    ['"${stageVariables.host}"', "${stageVariables.host}"],
  ])("%s in JSON and YAML, as a key and as a value", (typed, meant) => {
    for (const form of ["json", "yaml"]) {
      const text = written(`${form}encode({})`, `{${typed}: ${typed}}`).replace("yamlencode", "jsonencode");
      expect(JSON.parse(valueIn(text)), form).toEqual({ [meant]: meant });
    }
  });

  test("an escaped dollar sign before a reference stays one", () => {
    const { document, write } = open(contextOf('locals {\n  a = "cost:\\n\\u0024${var.a}"\n}\n'), "value");
    expect(valueIn(write(`${document.text}!`)!)).toBe("cost:\n$X!");
  });

  test.each([
    ["<<-E\n    a\n  E", "a", "  b\n    c"],
    ["<<-E\n\t\ta\n    b\n  E", "a\n  b", "a\n  b\n c"],
    ["<<-E\n    a ${upper(\nvar.a)}\n      b\n  E", "a ${upper(\nvar.a)}\n  b", "  a ${upper(\nvar.a)}\n  b"],
  ])("the indentation of %j", (code, shown, typed) => {
    expect(open(contextOf(`locals {\n  a = ${code}\n}\n`), "value").document.text).toBe(shown);
    expect(valueIn(written(code, typed))).toBe(`${typed.replace(/\$\{[^}]*}/, "X")}\n`);
  });

  test("an expression that is too long to make out is not turned into text", () => {
    const code = `<<E\n\${["${"a".repeat(20_000)}"][0]}\nE`;
    const { document, write } = open(contextOf(`locals {\n  a = ${code}\n}\n`), "value");
    expect(() => write(`${document.text}\nmore`)).toThrow(/code pane/);
  });
});

test("bad JSON in a heredoc is a warning, and comments in yamlencode are an error", () => {
  const context = contextOf(
    'resource "a_b" "c" {\n  j = <<E\n{"a": ${var.a}}\nE\n  y = yamlencode({ a = "1" })\n}\n',
  );
  const [json, yaml] = ["j", "y"].map((path) => open(context, path).document);
  expect(problemsOf(json!, json!.text)).toEqual([]);
  expect(problemsOf(json!, '{"a" 1}')).toMatchObject([{ severity: "warning", start: 5 }]);
  expect(yaml!.text).toBe('a: "1"\n');
  expect(problemsOf(yaml!, "a: 1 # one")).toMatchObject([{ severity: "error", start: 5 }]);
});

test.each([
  ["aws_sqs_queue", "redrive_policy", '{"a": "${var.a}"}', "jsonencode({\n    a = var.a\n  })"],
  ["aws_instance", "user_data", "#!/bin/sh\nls\n", "<<-EOT\n    #!/bin/sh\n    ls\n  EOT"],
  ["aws_launch_template", "user_data", "ls", "base64encode(<<-EOT\n    ls\n  EOT\n  )"],
])("a new %s.%s is written in the usual form", async (type, name, text, code) => {
  const { document, write } = open(await withSchemas(`resource "${type}" "a" {}\n`), name);
  expect(document.policy).toBeUndefined();
  expect(write(text)).toBe(`resource "${type}" "a" {\n  ${name} = ${code}\n}\n`);
});

test("a reference, a file and a name are no documents", async () => {
  const context = await withSchemas(
    'resource "aws_lb_listener" "a" {\n  a = file("a.json")\n  b = var.b\n  c = jsonencode(var.c)\n  d = "[a]"\n}\n',
  );
  expect(documentsIn(context, context.module.blocks[0]!)).toEqual([]);
});

const ODD_LAYOUTS = [
  POLICY,
  POLICY.replaceAll("\n", "\r\n"),
  'locals { a = jsonencode([{ "a" : 1, "b" : [ 2, /* two */ 3 ], (var.k) : {} }, [], [for x in var.y : x]]) }\n',
  "locals {\n  a = yamlencode({\n    s = <<-E\n      one\n      ${var.two}\n    E\n    l = [<<E\nx\nE\n      , -1, // minus\n      null\n    ], e = [\n      # none yet\n    ]\n    n = { b = 12345678901234567890,\n      c = var.c ? 1 : 2 }\n  })\n}\n",
  'locals {\n  a = <<E\n{\n\t"a": [1,\n\t\t${var.b}], "c": {"d": "${f("x")}"}\n}\nE\n}\n',
  'locals {\n  a = "{\\"a\\":[\\"${var.a}\\",{\\"b\\":\\"\\\\\\\\\\"}]}"\n}\n',
];

test("any run of edits reads back as it was made, in the same form and with its comments", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(...CHANGES), fc.infiniteStream(fc.nat())), {
    minLength: 1,
    maxLength: 5,
  });
  fc.assert(
    fc.property(fc.constantFrom(...ODD_LAYOUTS), steps, (text, edits) => {
      let context = contextOf(text);
      for (const [change, numbers] of edits) {
        const block = context.module.blocks[0]!;
        const result = tryEdit(
          context,
          block,
          documentsIn(context, block)[0]!,
          change,
          (limit) => numbers.next().value % limit,
        );
        expect(result.fault, `${change} in ${block.segment.text}`).toBeUndefined();
        context = result.context;
      }
    }),
    { seed: 15, numRuns: 100 },
  );
});

test.each([
  ['{"Statement": [{"Action": ["sq|"]}]}', "sqs:"],
  ['{"Statement": [{"NotAction": "sqs:Se|"}]}', "sqs:SendMessage"],
  ['{"Statement": [{"Resource": "|"}]}', "${aws_s3_bucket.b.arn}/*"],
  ['{"Statement": [{"Eff|"}]}', "Effect"],
  ['{"a": "${aws_s3_bucket.b.|}"}', "arn"],
])("%s offers %s", async (text, expected) => {
  const context = await withSchemas(`${POLICY}resource "aws_s3_bucket" "b" {}\n`);
  const { block, document } = open(context, "policy");
  const [field] = readSection(blockForm(context.project, context.module, block, undefined)).fields.filter(
    ({ value }) => value,
  );
  const place = { context, block, field: field!, kind: document, actions: await packs.iamActions() };
  const { hints } = completeDocument(place, text.replace("|", ""), text.indexOf("|"));
  expect(hints.map(({ value }) => value)).toContain(expected);
});
