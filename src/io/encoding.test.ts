import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeSource, encodeSource, encodingWarning } from "./encoding";

function textOf(bytes: Uint8Array) {
  const decoded = decodeSource("main.tf", bytes);
  if (!decoded.readable) throw new Error(decoded.reason);
  return decoded.text;
}

test("any bytes that are read come back the same", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 3 }).map((text) => [...Buffer.from(text.replaceAll("\0", ""))]),
    fc.array(fc.integer({ min: 0x80, max: 0xff }), { maxLength: 4 }),
    fc.constantFrom(
      [0xed, 0xb2, 0x80],
      [0xef, 0xbb, 0xbf],
      [0xf0, 0x9f, 0x92, 0x80],
      [0xc0, 0x80],
      [0xef, 0xbf, 0xbd],
      [0xf0, 0x9f, 0x92],
    ),
  );
  const roundTrip = fc.property(fc.array(piece), (pieces) => {
    const bytes = Uint8Array.from([0x23, ...pieces.flat()]);
    expect(encodeSource(textOf(bytes))).toEqual(bytes);
  });
  fc.assert(roundTrip, { seed: 1, numRuns: 1000 });
});

test("the byte-order mark stays in the text", () => {
  expect(textOf(Buffer.from("\uFEFF# é\r\n"))).toBe("\uFEFF# é\r\n");
});

test("bytes that are not UTF-8 are named with their line", () => {
  expect(encodingWarning("main.tf", textOf(Buffer.from("#\n# caf\xe9", "latin1")))).toMatch(
    /not valid UTF-8, from line 2/,
  );
  expect(encodingWarning("main.tf", "# café 💀")).toBeUndefined();
});

test("text beside a stray byte stays readable, and a real U+FFFD is no stray byte", () => {
  expect(textOf(Buffer.concat([Buffer.from("# 日"), Buffer.of(0xe6), Buffer.from("本")]))).toBe(
    "# 日\udce6本",
  );
  expect(textOf(Buffer.from("# \uFFFD"))).toBe("# \uFFFD");
});

test("UTF-16 without a byte-order mark is not guessed, and its zero bytes are named", () => {
  expect(encodingWarning("main.tf", textOf(Buffer.from("locals {}", "utf16le")))).toMatch(
    /zero bytes.*UTF-16/,
  );
});

test("CR line ends are named, since a first comment would hide the whole file", () => {
  expect(encodingWarning("main.tf", "# a\rlocals {}\r")).toMatch(/CR line ends/);
  expect(encodingWarning("main.tf", "# a\r\nlocals {}\r\n")).toBeUndefined();
});

test.each([
  ["little-endian", Buffer.from("\uFEFFlocals {}", "utf16le")],
  ["big-endian", Buffer.from("\uFEFFlocals {}", "utf16le").swap16()],
])("%s UTF-16 is named as the cause", (_, bytes) => {
  expect(decodeSource("main.tf", bytes)).toMatchObject({
    readable: false,
    reason: expect.stringMatching(/main\.tf is saved as UTF-16/),
  });
});
