import { stringValue } from "../../hcl/literal";
import { valueAt } from "../../hcl/path";
import { pushTo } from "../../terraform/cache";
import type { Module } from "../../terraform/types";
import { IMAGES, type Image } from "./images";
import { awsDatabaseMachines, MACHINES } from "./machines";
import { regionsOf, zonesOf } from "./regions";
import type { Cloud, Hint, HintSubject } from "./types";

function fromImages(cloud: Cloud, valueOf: (image: Image) => string | undefined): Hint[] {
  const titles = new Map<string, string[]>();
  for (const image of IMAGES[cloud]) {
    const value = valueOf(image);
    if (value !== undefined) pushTo(titles, value, image.title);
  }
  return [...titles].map(([value, all]) => ({ value, detail: all.join(", ") }));
}

function regionsIn({ blocks }: Module): string[] {
  return blocks.flatMap(
    ({ kind, body }) => (kind === "provider" && stringValue(valueAt(body, ["region"]))) || [],
  );
}

function machinesOf({ cloud, topic }: HintSubject): Hint[] {
  return topic === "database-machine" ? awsDatabaseMachines() : MACHINES[cloud]();
}

const sizes = new Map<string, ReadonlyMap<string, string | undefined>>();

/** Such as `2 vCPU · 4 GiB`, for a machine type that is in the table. */
export function machineSize(subject: HintSubject, name: string): string | undefined {
  const key = `${subject.cloud} ${subject.topic}`;
  if (!sizes.has(key))
    sizes.set(key, new Map(machinesOf(subject).map(({ value, detail }) => [value, detail])));
  return sizes.get(key)?.get(name);
}

/** The zones of the regions that the module's providers name come first. */
export function hintsFor({ cloud, topic }: HintSubject, module: Module): Hint[] {
  switch (topic) {
    case "machine":
    case "database-machine":
      return machinesOf({ cloud, topic });
    case "region":
      return regionsOf(cloud);
    case "zone":
      return zonesOf(cloud, regionsIn(module));
    case "image":
      // An AMI's ID differs by region and release, so for AWS there is only the look-up.
      return cloud === "google" ? fromImages(cloud, (image) => `${image.owner}/${image.family}`) : [];
    case "image-publisher":
      return fromImages(cloud, (image) => image.owner);
    case "image-offer":
      return fromImages(cloud, (image) => image.family);
    case "image-sku":
      return fromImages(cloud, (image) => image.sku);
    case "image-version":
      return [{ value: "latest" }];
  }
}
