import { expect, test } from "vitest";
import { docsUrl } from "./docs";
import type { SchemaKind } from "./types";

test.each<[string, SchemaKind, string, string | undefined, string | undefined]>([
  [
    "hashicorp/aws@5.100.0",
    "resource",
    "aws_vpc",
    "cidr_block",
    "hashicorp/aws/5.100.0/docs/resources/vpc#cidr_block-1",
  ],
  ["hashicorp/aws@6.46.0", "data", "aws_ami", undefined, "hashicorp/aws/6.46.0/docs/data-sources/ami"],
  ["hashicorp/aws@6.46.0", "provider", "aws", undefined, "hashicorp/aws/6.46.0/docs"],
  [
    "kreuzwerker/docker@unknown",
    "resource",
    "docker_image",
    undefined,
    "kreuzwerker/docker/latest/docs/resources/image",
  ],
  ["example.com/team/thing@unknown", "resource", "thing_a", undefined, undefined],
])("%s %s %s", (key, kind, name, field, expected) => {
  const [source, version] = key.split("@") as [string, string];
  expect(docsUrl({ pack: { source, version }, kind, name }, field)?.split("/providers/")[1]).toBe(expected);
});
