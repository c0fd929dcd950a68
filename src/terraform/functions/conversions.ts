import type { CtyType } from "../../schema/types";
import type { Value } from "../values/value";
import { type Builtin, fixed, type Library } from "./define";

/** Converting the argument is all that there is to do. */
function conversion(type: CtyType): Builtin {
  const parameter = { type, nullable: true, unknowns: "any", read: (value: Value): Value => value } as const;
  return fixed([parameter], type, (value) => value);
}

export const CONVERSION_FUNCTIONS: Library = {
  tobool: conversion("bool"),
  tolist: conversion(["list", "dynamic"]),
  tomap: conversion(["map", "dynamic"]),
  tonumber: conversion("number"),
  toset: conversion(["set", "dynamic"]),
  tostring: conversion("string"),
};
