import { describe, expect, test } from "vitest";
import { hclErrors, typeScriptErrors } from "../scripts/conformance/cdktf/download";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";
import { checkModule } from "../src/checks/check-module";
import type { Bundle } from "../src/codegen/bundle";
import { hclBundle } from "../src/codegen/hcl-bundle";
import { addBlock, schemasForAdding } from "../src/edit/operations/add-block";
import { setArgument } from "../src/edit/operations/arguments";
import type { EditContext } from "../src/edit/operations/types";
import { connect } from "../src/edit/suggest/connect";
import { proposeReferences } from "../src/edit/suggest/proposals";
import { expression, literal, type Printable } from "../src/hcl/print";
import { edgesOf } from "../src/terraform/graph/edges";
import { loadUntilDone } from "../src/terraform/providers/lookup";
import { packs, perform, withSchemas } from "./support/editing";
import { exported } from "./support/export";

const FIELDS: Record<string, Record<string, Printable>> = {
  aws_vpc: { cidr_block: "10.0.0.0/16", tags: { Name: "main" } },
  aws_subnet: { cidr_block: "10.0.1.0/24" },
  aws_internet_gateway: {},
  aws_route_table: { "route.0.cidr_block": "0.0.0.0/0", "route.1.ipv6_cidr_block": "::/0" },
  aws_route_table_association: {},
  aws_elb: {
    "listener.0.instance_port": 80,
    "listener.0.instance_protocol": "http",
    "listener.0.lb_port": 80,
    "listener.0.lb_protocol": "http",
  },
  aws_launch_configuration: { image_id: "ami-12345678", instance_type: "t3.micro" },
  aws_autoscaling_group: { min_size: 1, max_size: 3 },
  aws_db_security_group: { name: "db", "ingress.0.cidr": "10.0.0.0/16" },
  aws_db_instance: { instance_class: "db.t3.micro", engine: "mysql", allocated_storage: 20 },
  aws_route53_zone: { name: "example.com" },
  aws_route53_record: { name: "www", type: "A", "alias.0.evaluate_target_health": true },
  aws_s3_bucket: { bucket: "logs" },
};

/** The holder, the argument, and the block that it refers to. */
const EDGES = [
  ["aws_subnet", "vpc_id", "aws_vpc"],
  ["aws_internet_gateway", "vpc_id", "aws_vpc"],
  ["aws_route_table", "vpc_id", "aws_vpc"],
  ["aws_route_table", "route.0.gateway_id", "aws_internet_gateway"],
  ["aws_route_table_association", "subnet_id", "aws_subnet"],
  ["aws_route_table_association", "route_table_id", "aws_route_table"],
  ["aws_elb", "subnets", "aws_subnet"],
  ["aws_elb", "access_logs.0.bucket", "aws_s3_bucket"],
  ["aws_autoscaling_group", "launch_configuration", "aws_launch_configuration"],
  ["aws_autoscaling_group", "load_balancers", "aws_elb"],
  ["aws_autoscaling_group", "vpc_zone_identifier", "aws_subnet"],
  ["aws_db_instance", "security_group_names", "aws_db_security_group"],
  ["aws_db_instance", "depends_on", "aws_subnet"],
  ["aws_route53_record", "zone_id", "aws_route53_zone"],
] as const;

const REFERENCES = [
  ["aws_route_table", "route.1.gateway_id", "aws_internet_gateway.main.id"],
  ["aws_route53_record", "alias.0.name", "aws_elb.main.dns_name"],
  ["aws_route53_record", "alias.0.zone_id", "aws_elb.main.zone_id"],
] as const;

const pathOf = (text: string) => text.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));

async function design(): Promise<EditContext> {
  let context = await withSchemas({});
  for (const [type, fields] of Object.entries(FIELDS)) {
    const spec = { kind: "resource", type, name: "main", pack: release("aws", "4.67.0") } as const;
    const schemas = await loadUntilDone(packs, context.schemas, (known) => schemasForAdding(spec, known));
    context = perform({ ...context, schemas }, addBlock(spec));
    for (const [path, value] of Object.entries(fields))
      context = perform(context, setArgument(`${type}.main`, pathOf(path), literal(value)));
  }
  for (const [holder, path, target] of EDGES) {
    const [from, to] = [holder, target].map((type) => context.module.byAddress.get(`${type}.main`)!);
    const proposal = proposeReferences(context, from!, to!).find(
      (each) => each.holder === from && each.path.join(".") === path,
    );
    expect(proposal, `${holder}.${path}`).toBeDefined();
    context = perform(context, connect(proposal!));
  }
  for (const [holder, path, code] of REFERENCES)
    context = perform(context, setArgument(`${holder}.main`, pathOf(path), expression(code)));
  return context;
}

const bytesOf = (bundle: Bundle) => new Map([...bundle].map(([path, { bytes }]) => [path, bytes]));

describe.skipIf(toolsMissing())(
  "a connected aws 4.67.0 design, built through operations",
  { tags: "slow" },
  () => {
    test("exports as HCL and as TypeScript that the real tools accept", async () => {
      const context = await design();
      expect(checkModule(context).filter(({ severity }) => severity === "error")).toEqual([]);
      expect(edgesOf(context.module)).toHaveLength(EDGES.length + REFERENCES.length);
      expect(await hclErrors(bytesOf(hclBundle(context.document, new Map(), "design")))).toEqual([]);

      const { files, problems, program } = await exported(Object.fromEntries(context.document.files));
      expect(problems).toEqual([]);
      expect(new TextDecoder().decode(files.get("cdktf.json")!.bytes)).toContain("hashicorp/aws@4.67.0");
      expect(program.match(/addOverride\("(?!terraform\.)|"\$\{/g)).toBeNull();
      expect(await typeScriptErrors(bytesOf(files))).toEqual([]);
    });
  },
);
