import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resources } from "../../../tests/support/diagram";
import { packs, perform, withSchemas } from "../../../tests/support/editing";
import { inputsOf } from "../../../tests/support/preview";
import { hasArgument } from "../../../tests/support/schemas";
import { exposuresOf } from "../../cloud/exposure/exposures";
import { SETTING_RULES } from "../../cloud/exposure/settings";
import { EXPOSURES } from "../../cloud/exposure/types";
import { setText } from "../../edit/operations/files";
import type { EditContext } from "../../edit/operations/types";
import { dirOf } from "../../terraform/paths";
import { Preview } from "../../terraform/preview/preview";
import { checkConfiguration } from "../check-configuration";
import type { Diagnostic } from "../diagnostics/diagnostic";

const check = (context: EditContext) =>
  checkConfiguration({ ...context, root: context.project.module("") }).diagnostics;
const warningsOf = (context: EditContext) =>
  check(context).filter(({ code }) => code.startsWith("exposure/"));
const errorsOf = (context: EditContext) =>
  check(context).filter(({ severity }) => severity === "error").length;
const shown = ({ project }: EditContext, { code, file, span }: Diagnostic) =>
  `${code.slice("exposure/".length)} ${project.files.get(file)!.slice(span.start, span.end)}`;
const fixed = (context: EditContext, { file, fixes }: Diagnostic, position: number) =>
  perform({ ...context, module: context.project.module(dirOf(file)) }, fixes!.at(position)!.operation);

const ingress = (port: number, from = '["0.0.0.0/0"]', to = port) =>
  `ingress {; protocol = "tcp"; from_port = ${port}; to_port = ${to}; cidr_blocks = ${from}; }`;
const IN_GROUP = "vpc_security_group_ids = [aws_security_group.g.id]";
const machine = (rules: string, more = "") =>
  resources({ "aws_security_group.g": rules, "aws_instance.m": `${IN_GROUP}; ${more}` });
const database = (rules: string, more: string) =>
  resources({
    "aws_security_group.g": rules,
    "aws_db_instance.d": `engine = "postgres"; storage_encrypted = true; ${IN_GROUP}; ${more}`,
  });
const PRIVATE = resources({ "aws_vpc.v": "", "aws_subnet.s": "vpc_id = aws_vpc.v.id" });
const policy = (...statements: string[]) =>
  `jsonencode({ Statement = [${statements.map((each) => `{ ${each} }`).join(", ")}] })`;
const bucket = (...statements: string[]) =>
  resources({
    "aws_s3_bucket.b": "",
    "aws_s3_bucket_policy.b": `bucket = aws_s3_bucket.b.id; policy = ${policy(...statements)}`,
  });
const ANYONE =
  'Effect = "Allow", Principal = "*", Action = "s3:GetObject", Resource = "${aws_s3_bucket.b.arn}/*"';
const ONLY_TLS =
  'Effect = "Deny", Principal = "*", Action = "s3:*", Resource = "*", Condition = { Bool = { "aws:SecureTransport" = false } }';
const EVERYTHING = 'Effect = "Allow", Action = "*", Resource = "*"';
const google = (rule: string) =>
  resources({
    "google_compute_network.n": "",
    "google_compute_firewall.f": `network = google_compute_network.n.id; allow {; protocol = "tcp"; ports = ["22"]; }; ${rule}`,
    "google_compute_instance.m":
      "network_interface {; network = google_compute_network.n.id; access_config {}; }",
  });
const azure = (source: string) =>
  resources({
    "azurerm_subnet.s": "",
    "azurerm_public_ip.p": "",
    "azurerm_network_interface.n":
      "ip_configuration {; subnet_id = azurerm_subnet.s.id; public_ip_address_id = azurerm_public_ip.p.id; }",
    "azurerm_network_security_group.g": `security_rule {; access = "Allow"; direction = "Inbound"; priority = 100; protocol = "Tcp"; destination_port_range = "3389"; destination_address_prefix = "*"; source_address_prefix = ${source}; }`,
    "azurerm_network_interface_security_group_association.a":
      "network_interface_id = azurerm_network_interface.n.id; network_security_group_id = azurerm_network_security_group.g.id",
    "azurerm_windows_virtual_machine.m": "network_interface_ids = [azurerm_network_interface.n.id]",
  });
const sqlServer = (end: string) =>
  resources({
    "azurerm_mssql_server.s": "",
    "azurerm_mssql_firewall_rule.r": `server_id = azurerm_mssql_server.s.id; start_ip_address = "0.0.0.0"; end_ip_address = "${end}"`,
  });
const MODULE = `variable "from" {}\n${machine(ingress(22, "[var.from]"))}`;
const github = (key: string) =>
  resources({
    "aws_iam_openid_connect_provider.g": 'url = "https://token.actions.githubusercontent.com"',
    "aws_iam_role.r": `assume_role_policy = ${policy(`Effect = "Allow", Principal = { Federated = aws_iam_openid_connect_provider.g.arn }, Condition = { StringLike = { "token.actions.githubusercontent.com:${key}" = "x" } }`)}`,
  });

type Files = string | Record<string, string>;

/** A configuration, its one warning with the text that it marks, and a part of the text after the fix. */
const EXPOSED: [Files, string, string | undefined][] = [
  [
    database(ingress(5432), "publicly_accessible = true"),
    "public-database true",
    "publicly_accessible = false",
  ],
  [
    machine(`${ingress(443)}; ${ingress(22)}`),
    'public-admin-port "0.0.0.0/0"',
    'to_port = 22\ncidr_blocks = ["172.16.0.0/12"]',
  ],
  [
    machine(ingress(22, '["10.0.0.0/8", "0.0.0.0/0"]'), "count = 3"),
    'public-admin-port "0.0.0.0/0"',
    '["10.0.0.0/8", "172.16.0.0/12"]',
  ],
  [
    `locals {\nall = ["0.0.0.0/0"]\n}\n${machine(`${ingress(80, "local.all")}; ${ingress(6379, "local.all")}`)}`,
    "public-data-port local.all",
    'to_port = 6379\ncidr_blocks = ["172',
  ],
  [machine(ingress(0, undefined, 65535)), 'all-ports "0.0.0.0/0"', "172.16"],
  [
    `locals {\nrules = { 443 = "0.0.0.0/0", 22 = "0.0.0.0/0" }\n}\n${machine('dynamic "ingress" {; for_each = local.rules; content {; protocol = "tcp"; from_port = ingress.key; to_port = ingress.key; cidr_blocks = [ingress.value]; }; }')}`.replace(
      /(\d+) =/g,
      '"$1" =',
    ),
    'public-admin-port "0.0.0.0/0"',
    '"443" = "0.0.0.0/0", "22" = "172',
  ],
  [
    { "main.tf": 'module "m" {\nsource = "./m"\nfrom = "0.0.0.0/0"\n}\n', "m/main.tf": MODULE },
    'public-admin-port "0.0.0.0/0"',
    'from = "172',
  ],
  [
    { "main.tf": MODULE, "terraform.tfvars": 'from = "0.0.0.0/0"\n' },
    'public-admin-port "0.0.0.0/0"',
    'from = "172',
  ],
  [google('source_ranges = ["0.0.0.0/0"]'), 'public-admin-port "0.0.0.0/0"', "35.235.240.0/20"],
  [
    machine(ingress(22, '["::/0"]').replace("cidr_blocks", "ipv6_cidr_blocks"), "ipv6_address_count = 1"),
    'public-admin-port "::/0"',
    "fc00::/7",
  ],
  [azure('"*"'), 'public-admin-port "*"', 'source_address_prefix = "VirtualNetwork"'],
  [sqlServer("255.255.255.255"), 'public-database resource "azurerm_mssql_firewall_rule" "r"', ""],
  [
    resources({
      "azurerm_redis_cache.c": "",
      "azurerm_redis_firewall_rule.r":
        'redis_cache_name = azurerm_redis_cache.c.name; start_ip = "0.0.0.0"; end_ip = "255.255.255.255"',
    }),
    'public-cache resource "azurerm_redis_firewall_rule" "r"',
    "",
  ],
  [
    resources({
      "google_sql_database_instance.d":
        'settings {; ip_configuration {; authorized_networks {; value = "192.0.2.0/24"; }; authorized_networks {; value = "0.0.0.0/0"; }; }; }',
    }),
    'public-database "0.0.0.0/0"',
    '"192.0.2.0/24"\n}\n}\n}\n}',
  ],
  [
    bucket(ONLY_TLS, ANYONE),
    'public-bucket "*"',
    'Effect = "Allow", Principal = { AWS = "arn:aws:iam::${data.aws_caller_identity.current.account_id}:root" }',
  ],
  [
    resources({
      "aws_s3_bucket.b": "",
      "aws_s3_bucket_acl.b": 'bucket = aws_s3_bucket.b.id; acl = "public-read"',
    }),
    'public-bucket "public-read"',
    '"private"',
  ],
  [
    resources({
      "google_storage_bucket.b": "",
      "google_storage_bucket_iam_binding.b":
        'bucket = google_storage_bucket.b.name; role = "roles/storage.objectViewer"; members = ["group:a@example.com", "allUsers"]',
    }),
    'public-bucket "allUsers"',
    '["group:a@example.com"]',
  ],
  [
    resources({
      "azurerm_storage_account.a": "",
      "azurerm_storage_container.c":
        'storage_account_id = azurerm_storage_account.a.id; container_access_type = "blob"',
    }),
    'public-bucket "blob"',
    '"private"',
  ],
  [
    `data "aws_iam_policy_document" "d" {\nstatement {\nactions = ["sqs:SendMessage"]\nprincipals {\ntype = "*"\nidentifiers = ["*"]\n}\n}\n}\n${resources({ "aws_sqs_queue.q": "policy = data.aws_iam_policy_document.d.json" })}`,
    'public-access "*"',
    'type = "AWS"',
  ],
  [
    resources({ "aws_lambda_permission.p": 'action = "lambda:InvokeFunction"; principal = "*"' }),
    'public-function resource "aws_lambda_permission" "p"',
    "",
  ],
  [resources({ "aws_db_snapshot.s": 'shared_accounts = ["all"]' }), 'public-snapshot "all"', "[]"],
  [
    resources({
      "aws_iam_role.r":
        'assume_role_policy = <<EOF\n{"Statement": [{"Effect": "Allow", "Principal": {"AWS": "*"}}]}\nEOF',
    }),
    'open-trust "*"',
    '{"AWS": "arn:',
  ],
  [github("aud"), 'open-trust resource "aws_iam_role" "r"', undefined],
  [
    resources({
      "aws_iam_role_policy_attachment.a": 'policy_arn = "arn:aws:iam::aws:policy/AdministratorAccess"',
    }),
    'administrator "arn:aws:iam::aws:policy/AdministratorAccess"',
    "policy/ReadOnlyAccess",
  ],
  [
    resources({ "google_project_iam_member.m": 'role = "roles/owner"; member = "user:a@example.com"' }),
    'administrator "roles/owner"',
    "roles/viewer",
  ],
  [
    `data "azurerm_subscription" "s" {}\n${resources({ "azurerm_role_assignment.a": 'scope = data.azurerm_subscription.s.id; role_definition_name = "Owner"; principal_id = "x"' })}`,
    'administrator "Owner"',
    '"Reader"',
  ],
  [
    resources({ "aws_s3_bucket.b": "", "aws_iam_policy.p": `policy = ${policy(EVERYTHING)}` }),
    'all-actions "*"',
    'Action = ["s3:Get*", "s3:List*"]',
  ],
  [
    resources({
      "aws_iam_role_policy.p": `policy = ${policy('Effect = "Allow", Action = ["s3:*"], Resource = "arn:aws:s3:::b"', 'Effect = "Allow", Action = ["logs:*", "s3:*"], Resource = "*"')}`,
    }),
    'whole-service "s3:*"',
    '["logs:*", "s3:Get*", "s3:List*"]',
  ],
  [
    `resource "aws_iam_policy" "p" {\npolicy = ${policy('Effect = "Allow", Resource = "*", Action = [\n# Needed for:\n"s3:*"]')}\n}\n`,
    'whole-service "s3:*"',
    '# Needed for:\n"s3:Get*", "s3:List*"]',
  ],
  [
    resources({ "aws_db_instance.d": "" }),
    'unencrypted-database resource "aws_db_instance" "d"',
    "storage_encrypted = true",
  ],
  [
    resources({ "aws_instance.m": "root_block_device {; encrypted = false; }" }),
    "unencrypted-storage false",
    "encrypted = true",
  ],
  [
    resources({ "azurerm_storage_account.a": "https_traffic_only_enabled = false" }),
    "unencrypted-transport false",
    "= true",
  ],
];

test.each(EXPOSED)("case %# is reported once, and a comment ends it", async (files, expected) => {
  const context = await withSchemas(files);
  const warnings = warningsOf(context);
  expect(warnings.map((each) => shown(context, each))).toEqual([expected]);
  // A variable file has no block to comment on, so there the last fix is the one that changes the value.
  expect(warningsOf(fixed(context, warnings[0]!, -1))).toEqual([]);
});

test.each(EXPOSED.filter(([, , afterFix]) => afterFix !== undefined))(
  "the fix of case %# ends it",
  async (files, _, afterFix) => {
    const context = await withSchemas(files);
    const warning = warningsOf(context)[0]!;
    expect(warning.fixes![0]!.title).not.toBe("Mark as intended");
    const after = fixed(context, warning, 0);
    expect(after.project.files.get(warning.file)!.replace(/^ +| +(?= =)/gm, "")).toContain(afterFix);
    expect(warningsOf(after)).toEqual([]);
    expect(errorsOf(after)).toBeLessThanOrEqual(errorsOf(context));
  },
);

test("every code has a case", () => {
  expect(new Set(EXPOSED.map(([, expected]) => `exposure/${expected.split(" ")[0]}`))).toEqual(
    new Set(Object.keys(EXPOSURES)),
  );
});

test.each<[string, Files]>([
  ["a database without a public address", database(ingress(5432), "")],
  ["a database whose group opens another port", database(ingress(443), "publicly_accessible = true")],
  [
    "a database for listed addresses",
    database(ingress(5432, '["203.0.113.0/24"]'), "publicly_accessible = true"),
  ],
  ["an unknown switch", `variable "v" {}\n${database(ingress(5432), "publicly_accessible = var.v")}`],
  ["an assumed workspace", database(ingress(5432), 'publicly_accessible = terraform.workspace != "prod"')],
  ["an unknown range", `variable "v" {}\n${machine(ingress(22, "[var.v]"))}`],
  [
    "an unknown subnet",
    `variable "v" {}\n${machine(ingress(22), "subnet_id = var.v; associate_public_ip_address = true")}`,
  ],
  ["an unknown count", `variable "v" {}\n${machine(ingress(22), "count = var.v")}`],
  [
    "a subnet with no route",
    PRIVATE + machine(ingress(22), "subnet_id = aws_subnet.s.id; associate_public_ip_address = true"),
  ],
  [
    "an unknown engine",
    `variable "v" {}\n${database(ingress(443), "publicly_accessible = true").replace('"postgres"', "var.v")}`,
  ],
  [
    "a rule for IPv6 on a machine without it",
    machine(ingress(22, '["::/0"]').replace("cidr_blocks", "ipv6_cidr_blocks")),
  ],
  ["a web server", machine(`${ingress(443)}; ${ingress(8000, undefined, 9999)}`)],
  ["a firewall rule for other machines", google('source_ranges = ["0.0.0.0/0"]; target_tags = ["other"]')],
  ["a service tag", azure('"AzureLoadBalancer"')],
  ["Azure's own services", sqlServer("0.0.0.0")],
  ["a condition", bucket(`${ANYONE}, Condition = { StringEquals = { "aws:SourceVpce" = "vpce-1" } }`)],
  [
    "a denial",
    bucket(
      ANYONE,
      'Effect = "Deny", Principal = "*", Action = "s3:*", Resource = "*", Condition = { NotIpAddress = { "aws:SourceIp" = "192.0.2.0/24" } }',
    ),
  ],
  [
    "a public access block",
    bucket(ANYONE) +
      resources({
        "aws_s3_bucket_public_access_block.b": "bucket = aws_s3_bucket.b.id; restrict_public_buckets = true",
      }),
  ],
  [
    "a public service",
    resources({
      "google_cloud_run_v2_service_iam_member.m": 'role = "roles/run.invoker"; member = "allUsers"',
    }),
  ],
  ["a named repository", github("sub")],
  [
    "a permissions boundary",
    resources({
      "aws_iam_policy.p": `policy = ${policy(EVERYTHING)}`,
      "aws_iam_role.r": "permissions_boundary = aws_iam_policy.p.arn",
    }),
  ],
  [
    "a key's own policy",
    resources({
      "aws_kms_key.k": `policy = ${policy('Effect = "Allow", Principal = { AWS = "1" }, Action = "kms:*", Resource = "*"')}`,
    }),
  ],
  [
    "the owner of a resource group",
    resources({
      "azurerm_resource_group.g": "",
      "azurerm_role_assignment.a":
        'scope = azurerm_resource_group.g.id; role_definition_name = "Owner"; principal_id = "x"',
    }),
  ],
  ["a replica", resources({ "aws_db_instance.d": 'replicate_source_db = "other"' })],
  ["a disk that doesn't say", resources({ "aws_ebs_volume.v": "" })],
  [
    "encryption by default",
    resources({ "aws_ebs_volume.v": "encrypted = false", "aws_ebs_encryption_by_default.e": "" }),
  ],
  [
    "a comment on what is exposed",
    machine(ingress(22), "# groundplan:ignore exposure/all-ports, exposure/public-admin-port A bastion."),
  ],
])("%s is no exposure", async (_, files) => {
  expect(warningsOf(await withSchemas(files))).toEqual([]);
});

test("a comment silences only its own code, and a string silences nothing", async () => {
  const text = machine(
    ingress(22),
    '# groundplan:ignore exposure/all-ports; user_data = "# groundplan:ignore exposure/public-admin-port"',
  );
  expect(warningsOf(await withSchemas(text))).toHaveLength(1);
});

test("a comment that is added to a call counts at once", async () => {
  const call = 'module "m" {\nsource = "./m"\n}\n';
  const files = { "main.tf": call, "m/main.tf": resources({ "aws_db_instance.d": "" }) };
  const context = await withSchemas(files);
  const preview = new Preview(inputsOf(context));
  expect(exposuresOf(preview.contents()).map(({ id }) => id)).toEqual([
    "exposure/unencrypted-database module.m.aws_db_instance.d",
  ]);
  preview.update(
    inputsOf(
      perform(context, setText("main.tf", `# groundplan:ignore exposure/unencrypted-database\n${call}`)),
    ),
  );
  expect(exposuresOf(preview.contents())).toEqual([]);
});

test.each(
  readdirSync("templates", { withFileTypes: true })
    .filter((each) => each.isDirectory())
    .map(({ name }) => name),
)("the template %s has none", async (name) => {
  const files = readdirSync(`templates/${name}`).map(
    (file) => [file, readFileSync(`templates/${name}/${file}`, "utf8")] as const,
  );
  expect(warningsOf(await withSchemas(Object.fromEntries(files)))).toEqual([]);
});

test("every type and argument of the settings is in a bundled schema", async () => {
  const listings = (await packs.catalog()).filter(({ name }) => /^(aws|google|azurerm)$/.test(name));
  const indexes = await Promise.all(
    listings.flatMap(({ source, versions }) => versions.map((version) => packs.index({ source, version }))),
  );
  const wrong: string[] = [];
  for (const [type, rules] of Object.entries(SETTING_RULES)) {
    const schemas = await Promise.all(
      indexes
        .filter(({ types }) => types.resource.has(type))
        .map(({ pack }) => packs.type(pack, "resource", type)),
    );
    for (const condition of rules.flatMap(({ unsafe, when = [] }) => [unsafe, ...when]))
      if (!schemas.some(({ block }) => hasArgument(block, condition.split("=")[0]!.split("."))))
        wrong.push(`${type} ${condition}`);
  }
  expect(wrong).toEqual([]);
});
