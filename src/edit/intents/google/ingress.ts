/** Who may call a Cloud Run service or a function without signing in: the internet, or a load balancer. */
import { follow, textAt } from "../../../cloud/architecture/model/paths";
import { publicAddressOf } from "../../../cloud/architecture/model/services";
import { quote } from "../../../hcl/print";
import { removeBlock } from "../model/cuts";
import { type Opening, type Pair, partsAt } from "../model/intent";
import { grant, grantsOn } from "./identities";

interface Ingress {
  readonly argument: string;
  readonly all: string;
  readonly balancers: string;
}

const FUNCTIONS = { all: "ALLOW_ALL", balancers: "ALLOW_INTERNAL_AND_GCLB" };
const INGRESS: Readonly<Record<string, Ingress>> = {
  cloud_run_v2_service: {
    argument: "ingress",
    all: "INGRESS_TRAFFIC_ALL",
    balancers: "INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER",
  },
  cloudfunctions2_function: { ...FUNCTIONS, argument: "service_config.ingress_settings" },
  cloudfunctions_function: { ...FUNCTIONS, argument: "ingress_settings" },
};

const ENDPOINT_GROUPS = ["cloud_run.service", "cloud_function.function"].map(
  (argument) => `<compute_region_network_endpoint_group:${argument}`,
);

/** The internet and all balancers share this one member. */
const labelFor = ({ to }: Opening): string => `anyone_calls_${to.label}`;
const letAnyoneCall = (opening: Opening): string =>
  grant({ ...opening, label: labelFor(opening) }, '"allUsers"');

export function openToAnyone(opening: Opening): void {
  const { to } = opening;
  const ingress = INGRESS[to.item.type];
  if (ingress && !publicAddressOf(to.item)) to.part.set(ingress.argument, quote(ingress.all));
  letAnyoneCall(opening);
}

/** A balancer needs the member too, so behind one it is the ingress setting that closes the service. */
export function closeToAnyone({ draft, to }: Opening): string[] {
  const ingress = INGRESS[to.item.type];
  if (!ingress || follow(to.item, ENDPOINT_GROUPS).length === 0) return [];
  to.part.set(ingress.argument, quote(ingress.balancers));
  return [
    ...(["member", "binding", "policy"] as const).flatMap((sort) => grantsOn(draft, to, sort)),
    ...grantsOn(draft, to, "policy").flatMap((policy) => partsAt(draft, policy, "policy_data")),
  ].map(({ address }) => address);
}

export function letBalancerIn(pair: Pair): void {
  const { draft, from, to } = pair;
  if (publicAddressOf(to.item))
    return draft.note(
      `Who may call ${to.part.address} is unchanged. Anyone who may can also go around the balancer.`,
    );
  const ingress = INGRESS[to.item.type];
  if (ingress && publicAddressOf(from.item) && textAt(to.item, ingress.argument) !== ingress.balancers)
    to.part.set(ingress.argument, quote(ingress.balancers));
  letAnyoneCall(pair);
  draft.note(
    `A balancer doesn't sign in, so the project's networks may now call ${to.part.address} without that too.`,
  );
}

export function leaveBalancer(pair: Pair): void {
  const { draft, to } = pair;
  if (publicAddressOf(to.item) || follow(to.item, ENDPOINT_GROUPS).length > 1) return;
  const member = grantsOn(draft, to, "member").find(
    ({ block, isLocal }) => isLocal && block?.name.replaceAll("-", "_") === labelFor(pair),
  );
  if (member) draft.context = removeBlock(draft.context, member.address) ?? draft.context;
}
