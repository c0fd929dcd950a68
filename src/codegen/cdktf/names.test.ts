import { expect, test } from "vitest";
import { bindingsOf, cdktnBinding, propertyName } from "./names";

test.each([
  ["enable_k8s_beta_apis", "enableK8SBetaApis"],
  ["ipv6_cidr_block", "ipv6CidrBlock"],
  ["self", "selfAttribute"],
  ["equals", "equalTo"],
  ["get_password_data", "fetchPasswordData"],
])("the property for %s is %s", (member, property) => {
  expect(propertyName(member)).toBe(property);
});

test("a name that a nested block has taken gets an A, and a reserved one a suffix", () => {
  const empty = { block: {} };
  const { resource, data, provider } = bindingsOf("acme", {
    resource_schemas: {
      acme_box: { block: { block_types: { lid: empty } } },
      acme_box_lid: empty,
      acme_string: empty,
      acme_index: empty,
    },
    data_source_schemas: { acme_box: empty },
  });
  expect(
    [...resource.values(), ...data.values(), provider].map(
      ({ module, className }) => `${module} ${className}`,
    ),
  ).toEqual([
    "box Box",
    "box-lid BoxLidA",
    "string-resource StringResource",
    "index-resource Index",
    "data-acme-box DataAcmeBox",
    "provider AcmeProvider",
  ]);
});

test("cdktn tells apart classes that differ only in case", () => {
  const types = ["acme_back_end", "acme_backend"];
  const binding = { module: "backend", className: "Backend" };
  expect(cdktnBinding(binding, "acme_backend", types)).toEqual({
    module: "backend-a",
    className: "BackendA",
  });
  expect(cdktnBinding(binding, "acme_back_end", types)).toBe(binding);
});
