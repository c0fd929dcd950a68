import type { Value } from "../../terraform/values/value";
import type { Item } from "../architecture/model/items";

/** Each kind of exposure, with its heading. docs/exposure.md says when each is reported. */
export const EXPOSURES = {
  "exposure/public-database": "Database is open to the internet",
  "exposure/public-cache": "Cache is open to the internet",
  "exposure/public-admin-port": "Admin port is open to the internet",
  "exposure/public-data-port": "Database port is open to the internet",
  "exposure/all-ports": "All ports are open to the internet",
  "exposure/public-bucket": "Bucket is public",
  "exposure/public-access": "Anyone is granted access",
  "exposure/public-function": "Anyone may invoke this function",
  "exposure/public-snapshot": "Snapshot or image is public",
  "exposure/open-trust": "Anyone may assume this role",
  "exposure/administrator": "Administrator rights",
  "exposure/all-actions": "Policy allows every action",
  "exposure/whole-service": "Policy allows a whole service",
  "exposure/unencrypted-database": "Database is not encrypted",
  "exposure/unencrypted-storage": "Storage is not encrypted",
  "exposure/unencrypted-transport": "Unencrypted connections are allowed",
} as const;

export type ExposureCode = keyof typeof EXPOSURES;

/** What would end an exposure. */
export type Remedy = {
  readonly title: string;
} /** Replaces `value` by the HCL in `to`, or removes it if that is empty. Without a value, it sets `argument`. */ & (
  | {
      readonly kind: "value";
      readonly argument: string;
      readonly value?: Value | undefined;
      readonly to: string;
      /** The nested block that holds the value. */
      readonly rule?: Value | undefined;
      /** It is removed with the nested block that holds it. */
      readonly withBlock?: boolean;
    }
  | { readonly kind: "delete-block" }
  /** The one at `index` of the `count` places where a policy's text says the same. */
  | { readonly kind: "principal"; readonly index: number; readonly count: number }
  | {
      readonly kind: "action";
      readonly index: number;
      readonly count: number;
      readonly action: string;
      readonly to: readonly string[];
    }
);

/** An exposure as a rule finds it. */
export interface Found {
  readonly code: ExposureCode;
  readonly detail: string;
  /** What is exposed. */
  readonly subject: Item;
  /** Whose argument causes it. */
  readonly holder: Item;
  /** Undefined where only the user can say what it should be. */
  readonly remedy: Remedy | undefined;
}

export interface Exposure extends Found {
  /** The same in two versions of a configuration for as long as the same thing is exposed in the same way. */
  readonly id: string;
  readonly summary: string;
  /** Of the instance that is exposed. */
  readonly address: string;
}
