import { type Image, IMAGES } from "./images";
import { MACHINES } from "./machines";
import { regionsOf, zonesOf } from "./places";
import type { Hint, HintSubject } from "./types";

export function hintsFor({ cloud, topic }: HintSubject): Hint[] {
  const fromImages = (valueOf: (image: Image) => string | undefined): Hint[] => {
    const titles = new Map<string, string[]>();
    for (const image of IMAGES[cloud]) {
      const value = valueOf(image);
      if (value !== undefined) titles.set(value, [...(titles.get(value) ?? []), image.title]);
    }
    return [...titles].map(([value, all]) => ({ value, detail: all.join(", ") }));
  };
  switch (topic) {
    case "machine":
      return MACHINES[cloud]();
    case "region":
      return regionsOf(cloud);
    case "zone":
      return zonesOf(cloud);
    case "image":
      // An AMI's ID differs by region and release, so for AWS there is only the look-up.
      return cloud === "google" ? fromImages((image) => `${image.owner}/${image.family}`) : [];
    case "image-publisher":
      return fromImages((image) => image.owner);
    case "image-offer":
      return fromImages((image) => image.family);
    case "image-sku":
      return fromImages((image) => image.sku);
    case "image-version":
      return [{ value: "latest" }];
  }
}
