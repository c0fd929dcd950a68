import { memoize } from "../../terraform/cache";
import type { Contents } from "../../terraform/preview/contents";
import { moduleFlows } from "./aws/modules";
import { awsHosts } from "./aws/network";
import { policyAccess } from "./aws/policies";
import { AWS } from "./aws/table";
import { translatedTraffic } from "./azure/firewall";
import { azureHosts, endpointTraffic } from "./azure/network";
import { AZURE } from "./azure/table";
import { googleHosts } from "./google/network";
import { GOOGLE } from "./google/table";
import type { Cloud } from "./model/firewall";
import { itemsOf } from "./model/items";

export const CLOUDS: readonly Cloud[] = [
  {
    table: AWS,
    hosts: awsHosts,
    flows: (items) => [...policyAccess(items), ...moduleFlows(items)],
    placesModules: true,
  },
  { table: GOOGLE, hosts: googleHosts },
  {
    table: AZURE,
    hosts: azureHosts,
    flows: (items, hostOf) => [...translatedTraffic(items, hostOf), ...endpointTraffic(items, hostOf)],
  },
];

export const itemsIn = memoize((contents: Contents) =>
  itemsOf(
    contents,
    CLOUDS.map(({ table }) => table),
  ),
);
