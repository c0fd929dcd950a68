import type { Cloud, Hint } from "./types";

/** A region, where it is, and the letters of its zones if they are not a, b and c. */
type Region = readonly [name: string, place: string, zones?: string];

const AWS: readonly Region[] = [
  ["us-east-1", "N. Virginia", "abcdef"],
  ["us-east-2", "Ohio"],
  ["us-west-1", "N. California"],
  ["us-west-2", "Oregon", "abcd"],
  ["ca-central-1", "Montreal", "abd"],
  ["ca-west-1", "Calgary"],
  ["sa-east-1", "São Paulo"],
  ["eu-west-1", "Ireland"],
  ["eu-west-2", "London"],
  ["eu-west-3", "Paris"],
  ["eu-central-1", "Frankfurt"],
  ["eu-central-2", "Zurich"],
  ["eu-north-1", "Stockholm"],
  ["eu-south-1", "Milan"],
  ["eu-south-2", "Spain"],
  ["ap-east-1", "Hong Kong"],
  ["ap-northeast-1", "Tokyo", "acd"],
  ["ap-northeast-2", "Seoul", "abcd"],
  ["ap-northeast-3", "Osaka"],
  ["ap-south-1", "Mumbai"],
  ["ap-south-2", "Hyderabad"],
  ["ap-southeast-1", "Singapore"],
  ["ap-southeast-2", "Sydney"],
  ["ap-southeast-3", "Jakarta"],
  ["ap-southeast-4", "Melbourne"],
  ["ap-southeast-5", "Malaysia"],
  ["il-central-1", "Tel Aviv"],
  ["me-central-1", "UAE"],
  ["me-south-1", "Bahrain"],
  ["af-south-1", "Cape Town"],
];

const GOOGLE: readonly Region[] = [
  ["us-central1", "Iowa", "abcf"],
  ["us-east1", "South Carolina", "bcd"],
  ["us-east4", "N. Virginia"],
  ["us-east5", "Columbus"],
  ["us-south1", "Dallas"],
  ["us-west1", "Oregon"],
  ["us-west2", "Los Angeles"],
  ["us-west3", "Salt Lake City"],
  ["us-west4", "Las Vegas"],
  ["northamerica-northeast1", "Montreal"],
  ["northamerica-northeast2", "Toronto"],
  ["northamerica-south1", "Mexico"],
  ["southamerica-east1", "São Paulo"],
  ["southamerica-west1", "Santiago"],
  ["europe-west1", "Belgium", "bcd"],
  ["europe-west2", "London"],
  ["europe-west3", "Frankfurt"],
  ["europe-west4", "Netherlands"],
  ["europe-west6", "Zurich"],
  ["europe-west8", "Milan"],
  ["europe-west9", "Paris"],
  ["europe-west10", "Berlin"],
  ["europe-west12", "Turin"],
  ["europe-central2", "Warsaw"],
  ["europe-north1", "Finland"],
  ["europe-north2", "Stockholm"],
  ["europe-southwest1", "Madrid"],
  ["asia-east1", "Taiwan"],
  ["asia-east2", "Hong Kong"],
  ["asia-northeast1", "Tokyo"],
  ["asia-northeast2", "Osaka"],
  ["asia-northeast3", "Seoul"],
  ["asia-south1", "Mumbai"],
  ["asia-south2", "Delhi"],
  ["asia-southeast1", "Singapore"],
  ["asia-southeast2", "Jakarta"],
  ["australia-southeast1", "Sydney"],
  ["australia-southeast2", "Melbourne"],
  ["me-central1", "Doha"],
  ["me-central2", "Dammam"],
  ["me-west1", "Tel Aviv"],
  ["africa-south1", "Johannesburg"],
];

const AZURE_NAMES = `East US, East US 2, Central US, North Central US, South Central US, West Central US,
  West US, West US 2, West US 3, Canada Central, Canada East, Brazil South, West Europe, North Europe,
  UK South, UK West, France Central, Germany West Central, Italy North, Norway East, Poland Central,
  Sweden Central, Switzerland North, East Asia, Southeast Asia, Japan East, Japan West, Korea Central,
  Korea South, Central India, South India, West India, Australia East, Australia Southeast,
  Australia Central, New Zealand North, Israel Central, Qatar Central, UAE North, South Africa North`;

const AZURE = AZURE_NAMES.split(/,\s+/).map(
  (place): Region => [place.toLowerCase().replaceAll(" ", ""), place],
);

const REGIONS = { aws: AWS, google: GOOGLE, azurerm: AZURE };

export function regionsOf(cloud: Cloud): Hint[] {
  return REGIONS[cloud].map(([value, detail]) => ({ value, detail }));
}

export function zonesOf(cloud: Cloud, firstRegions: readonly string[]): Hint[] {
  if (cloud === "azurerm") return [{ value: "1" }, { value: "2" }, { value: "3" }];
  const joint = cloud === "google" ? "-" : "";
  const rank = ([region]: Region): number => (firstRegions.includes(region) ? 0 : 1);
  return REGIONS[cloud]
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(([region, detail, zones = "abc"]) =>
      zones.split("").map((letter) => ({ value: region + joint + letter, detail })),
    );
}
