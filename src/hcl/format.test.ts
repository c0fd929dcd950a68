import { expect, test } from "vitest";
import { format } from "./format";

test.each([
  ["a=1\nlong=[ 1,2 ] # x\nb = - 1 # y\n", "a    = 1\nlong = [1, 2] # x\nb    = -1     # y\n"],
  ["b {\nm={\nk=f( x... )\n}\nn=!y?1:2\n}\n", "b {\n  m = {\n    k = f(x...)\n  }\n  n = !y ? 1 : 2\n}\n"],
  ['a = "${ {k=1}.k } %{ if b }c%{ endif }"\n', 'a = "${ { k = 1 }.k} %{if b}c%{endif}"\n'],
  ["b {\n     s = <<E\n  kept  \nE\n}\r\n", "b {\n  s = <<E\n  kept  \nE\n}\r\n"],
  ['m = {\n"é🌲" = 1\nabcde = 2\n}\n', 'm = {\n  "é🌲"  = 1\n  abcde = 2\n}\n'],
])("formats %j", (text, formatted) => {
  expect(format(text)).toBe(formatted);
});

test.each(["a = b.0 .1\n", "a = 1 .e5\n", "a  = \n"])(
  "leaves %j, whose meaning would change or is unclear",
  (text) => {
    expect(format(text)).toBe(text);
  },
);
