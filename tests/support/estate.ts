const backend = (key: string) =>
  `terraform {\n  backend "s3" {\n    bucket = "states"\n    key    = "${key}"\n  }\n}\n`;
const call = (name: string, source: string) => `module "${name}" {\n  source = "${source}"\n}\n`;

/** Three roots and two modules. `modules/names` has an error, and `live/app` reads the state of `live/network`. */
export const ESTATE = {
  "live/network/main.tf": backend("network") + call("vpc", "../../modules/vpc"),
  "live/app/main.tf": `${backend("app")}
variable "environment" {
  default = "prod"
}

data "terraform_remote_state" "network" {
  backend   = "s3"
  workspace = var.environment
  config    = { bucket = "states", key = "network" }
}

${call("assets", "terraform-aws-modules/s3-bucket/aws")}`,
  "live/tools/main.tf": backend("tools") + call("names", "../../modules/names"),
  "modules/vpc/main.tf": `${call("names", "../names")}\nresource "aws_vpc" "main" {\n  cidr_block = "10.0.0.0/16"\n}\n`,
  "modules/names/main.tf": 'output "name" {\n  value = var.missing\n}\n',
};
