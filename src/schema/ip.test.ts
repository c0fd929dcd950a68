import { expect, test } from "vitest";
import { cidrContains, cidrsOverlap, formatCidr, parseCidr, subnetOf } from "./ip";

test.each([
  ["10.1.2.3/16", "10.1.0.0/16"],
  ["2001:DB8:0:0:1:0:0:0/80", "2001:db8:0:0:1::/80"],
  ["::/0", "::/0"],
  ["::1/128", "::1/128"],
  ["64:ff9b::1.2.3.4/128", "64:ff9b::102:304/128"],
])("%s reads as %s", (text, expected) => {
  expect(formatCidr(parseCidr(text)!)).toBe(expected);
});

test.each([
  "",
  "10.0.0.0",
  "10.0.0/8",
  "10.0.0.256/8",
  "10.0.0.0/33",
  "1::2::3/64",
  "1:2:3:4:5:6:7:8:9/64",
  " 10.0.0.0/8",
])("%j is no range", (text) => {
  expect(parseCidr(text)).toBeUndefined();
});

test("subnets lie in their network, and apart from each other", () => {
  const network = parseCidr("10.0.0.0/16")!;
  const [first, last] = [subnetOf(network, 8, 0n)!, subnetOf(network, 8, 255n)!];
  expect(formatCidr(last)).toBe("10.0.255.0/24");
  expect(subnetOf(network, 8, 256n)).toBeUndefined();
  expect([
    cidrContains(network, last),
    cidrContains(last, network),
    cidrsOverlap(last, network),
    cidrsOverlap(first, last),
  ]).toEqual([true, false, true, false]);
});
