/** A value worth offering. It is never a rule: the clouds add new ones every month. */
export interface Hint {
  readonly value: string;
  readonly detail?: string | undefined;
}

export type Cloud = "aws" | "google" | "azurerm";

export type Topic =
  | "machine"
  | "database-machine"
  | "region"
  | "zone"
  | "image"
  | "image-publisher"
  | "image-offer"
  | "image-sku"
  | "image-version";

export interface HintSubject {
  readonly cloud: Cloud;
  readonly topic: Topic;
}
