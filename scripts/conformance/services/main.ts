// Judges every service, alone and in a network, and every supported pair, before and after its flow is deleted.
import { parseArgs } from "node:util";
import { packsOnDisk } from "../../../src/cli/schemas";
import { connectBy, flowOf } from "../../../src/edit/intents/offers";
import { release, requiredProviders } from "../../toolchain/releases";
import { CLOUDS, NETWORKS, nameOfPair, offerFor, type PairCase, pairsOf, servicesOf } from "./cases";
import { Design, Refused } from "./designer";
import { exportFaults, type Finding, formatFaults, terraformVerdict, trivyFindings } from "./judges";

const { values: options } = parseArgs({
  options: {
    /** With `@` and a major version for an older provider: `aws@5`. */
    clouds: { type: "string", default: CLOUDS.join() },
    judges: { type: "string", default: "terraform,trivy,cdktf" },
    cases: { type: "string", default: "alone,network,pairs,deleted" },
    /** A pattern for the services and pairs to take: `aws_lb|trigger`. */
    only: { type: "string", default: "." },
  },
});

const only = new RegExp(options.only);

/** What Trivy calls a way in from the internet. */
const EXPOSURE = /^(AVD-)?(AWS-0053|AWS-0107|GCP-0027|GCP-0031|AZU-0047)$/;
const IS_EXPOSED = /^from internet|[._](front|internet)/;

/** All of one source's arrows go into one design, each to a target of its own. */
async function pairDesigns(
  pairs: readonly PairCase[],
  empty: Design,
  designs: Map<string, Design>,
): Promise<number> {
  let count = 0;
  for (const source of new Set(pairs.map(({ from }) => from))) {
    let design = source === "internet" ? empty : await empty.add(source);
    let from = design.added || source;
    const targets = new Map<string, string>();
    const flows = new Set<string>();
    for (const { intent, to: id } of pairs.filter((pair) => pair.from === source)) {
      if (!targets.has(id)) targets.set(id, (design = await design.add(id)).added);
      // Some sources take only one target.
      const next = offerFor(design, intent, from, targets.get(id) ?? "");
      if (source !== "internet" && (!next || connectBy(design.site, next)(design.context).kind === "refusal"))
        from = (design = await design.add(source)).added;
      try {
        const offer = offerFor(design, intent, from, targets.get(id) ?? "");
        if (!offer) throw new Refused("It is not offered.");
        design = await design.connect(offer);
        const flow = flowOf(design.site, design.architecture, offer);
        if (flow) flows.add(flow.id);
        count++;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        console.log(`  refused: ${source} ${intent.action} ${id}: ${error.message}`);
      }
    }
    if (options.cases.includes("pairs")) designs.set(`from ${source}`, design);
    if (!options.cases.includes("deleted")) continue;
    for (const id of flows)
      if (design.architecture.flows.some((flow) => flow.id === id))
        design = await design.deleteFlow(id).catch((error: unknown) => {
          if (!(error instanceof Refused)) throw error;
          console.log(`  refused: deleting ${id}: ${error.message}`);
          return design;
        });
    designs.set(`from ${source}, deleted`, design);
  }
  return count;
}

let faulty = false;
for (const wanted of options.clouds.split(",")) {
  const [name, version] = wanted.split("@");
  const cloud = CLOUDS.find((each) => each === name);
  if (!cloud) throw new Error(`--clouds takes ${CLOUDS.join(", ")}.`);
  const provider = release(cloud, version);
  const pinned: Record<string, string> = version ? { "versions.tf": requiredProviders([provider]) } : {};
  const [empty, network] = [
    await Design.of(pinned),
    await Design.of({ ...pinned, "network.tf": NETWORKS[cloud] }),
  ];
  const designs = new Map<string, Design>();
  // The palette offers only what this version of the provider has.
  const index = await packsOnDisk().index(provider);
  const has = (id: string): boolean => id === "internet" || index.types.resource.has(id.split("/")[0] ?? "");
  const services = servicesOf(cloud).filter((id) => has(id) && only.test(id));
  for (const id of services) {
    if (options.cases.includes("alone")) designs.set(id, await empty.add(id));
    if (options.cases.includes("network")) designs.set(`${id} in a network`, await network.add(id));
  }
  const pairs = /pairs|deleted/.test(options.cases)
    ? await pairDesigns(
        pairsOf(cloud).filter((pair) => has(pair.from) && has(pair.to) && only.test(nameOfPair(pair))),
        empty,
        designs,
      )
    : 0;

  const faults = await formatFaults(designs);
  const verdict = options.judges.includes("terraform")
    ? await terraformVerdict(designs, provider)
    : undefined;
  const findings = options.judges.includes("trivy") ? await trivyFindings(designs) : [];
  const isAsked = ({ design, id, text }: Finding): boolean =>
    EXPOSURE.test(id) && IS_EXPOSED.test(`${design} ${text}`);
  const unasked = findings.filter((finding) => !isAsked(finding));
  faults.push(
    ...(verdict?.faults ?? []),
    ...unasked.map(({ design, id, text }) => `trivy: ${design}: ${id} ${text}`),
  );
  if (options.judges.includes("cdktf")) faults.push(...(await exportFaults(designs)));
  for (const fault of faults) console.log(`  FAULT ${fault.replaceAll("\n", " ")}`);
  console.log(
    `${cloud} ${provider.version}: ${services.length} services, ${pairs} pairs, ${designs.size} designs, ` +
      `${verdict?.planned ?? 0} planned resources, ${findings.length - unasked.length} exposures asked for, ${faults.length} faults`,
  );
  faulty ||= faults.length > 0;
}
process.exitCode = faulty ? 1 : 0;
