import type { CtyType } from "../../schema/types";
import { unknown } from "../values/value";
import { CONVERSION_FUNCTIONS } from "./conversions";
import { ANY, ANY_OR_NULL, type Builtin, type Library, NUMBER, type Parameter, STRING } from "./define";
import { ENCODING_FUNCTIONS } from "./encoding";
import { FORMAT_FUNCTIONS } from "./format";
import { LIST_FUNCTIONS } from "./lists";
import { MAP_FUNCTIONS } from "./maps";
import { NETWORK_FUNCTIONS } from "./network";
import { NUMBER_FUNCTIONS } from "./numbers";
import { REGEX_FUNCTIONS } from "./regex";
import { SET_FUNCTIONS } from "./sets";
import { STRING_FUNCTIONS } from "./strings";
import { TIME_FUNCTIONS } from "./time";

function opaque(parameters: readonly Parameter<unknown>[], returns: CtyType = "string"): Builtin {
  return { parameters, returns, run: () => unknown(returns) };
}

const TEMPLATE_VARIABLES: Parameter<unknown> = { ...ANY, unknowns: "inside" };

/**
 * These need the disk, the clock, chance or Go's own compressor. Their arguments are still checked, and
 * a preview runs those in `eval/file-functions.ts`.
 */
const OPAQUE_FUNCTIONS: Library = {
  abspath: opaque([STRING]),
  base64gunzip: opaque([STRING]),
  base64gzip: opaque([STRING]),
  bcrypt: { ...opaque([STRING]), rest: NUMBER },
  ephemeralasnull: opaque([ANY_OR_NULL], "dynamic"),
  file: opaque([STRING]),
  filebase64: opaque([STRING]),
  filebase64sha256: opaque([STRING]),
  filebase64sha512: opaque([STRING]),
  fileexists: opaque([STRING], "bool"),
  filemd5: opaque([STRING]),
  fileset: opaque([STRING, STRING], ["set", "string"]),
  filesha1: opaque([STRING]),
  filesha256: opaque([STRING]),
  filesha512: opaque([STRING]),
  pathexpand: opaque([STRING]),
  plantimestamp: opaque([]),
  rsadecrypt: opaque([STRING, STRING]),
  templatefile: opaque([STRING, TEMPLATE_VARIABLES], "dynamic"),
  templatestring: opaque([STRING, TEMPLATE_VARIABLES], "dynamic"),
  timestamp: opaque([]),
  uuid: opaque([]),
};

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  [
    CONVERSION_FUNCTIONS,
    ENCODING_FUNCTIONS,
    FORMAT_FUNCTIONS,
    LIST_FUNCTIONS,
    MAP_FUNCTIONS,
    NETWORK_FUNCTIONS,
    NUMBER_FUNCTIONS,
    OPAQUE_FUNCTIONS,
    REGEX_FUNCTIONS,
    SET_FUNCTIONS,
    STRING_FUNCTIONS,
    TIME_FUNCTIONS,
  ].flatMap((library) => Object.entries(library)),
);
