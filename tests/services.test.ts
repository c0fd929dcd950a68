import { describe, expect, test } from "vitest";
import { NETWORKS } from "../scripts/conformance/services/cases";
import { Design } from "../scripts/conformance/services/designer";
import { terraformVerdict } from "../scripts/conformance/services/judges";
import { toolsMissing } from "../scripts/toolchain/install";
import { release } from "../scripts/toolchain/releases";

// A sample of `npm run conformance:services`. The browser tests put each cloud's commonest system before Terraform.
describe.skipIf(toolsMissing())("with real Terraform", () => {
  async function chain(start: Design, ids: string[]) {
    let design = start;
    let from = "";
    for (const id of ids) {
      design = await design.add(id);
      const [offer, to] = [design.offers(from, design.added)[0], design.added];
      if (from !== "") design = await design.connect(offer!);
      from = to;
    }
    return design;
  }

  test("a chain of services, each connected to the next, is valid and plans", async () => {
    const network = await Design.of({ "network.tf": NETWORKS.google });
    const ids = ["storage_bucket", "pubsub_topic", "cloud_run_v2_service", "secret_manager_secret"].map(
      (type) => `google_${type}`,
    );
    const designs = new Map([
      ["events", await chain(await Design.of(), ids)],
      [
        "internal",
        await chain(network, [
          "google_compute_forwarding_rule",
          "google_compute_instance",
          "google_compute_instance",
        ]),
      ],
    ]);
    const { faults, planned } = await terraformVerdict(designs, release("google"));
    expect(faults).toEqual([]);
    expect(planned).toBe(
      [...designs.values()]
        .flatMap(({ context }) => context.module.blocks)
        .filter(({ kind }) => kind === "resource").length,
    );
  });

  test("the judge reports what only a plan finds", async () => {
    const text =
      'variable "name" {}\n\nresource "google_pubsub_topic" "a" {\n  name = split("-", var.name)[1]\n}\n';
    const { faults } = await terraformVerdict(
      new Map([["broken", await Design.of({ "main.tf": text })]]),
      release("google"),
    );
    expect(faults).toEqual([expect.stringMatching(/broken.*Invalid index/)]);
  });
});
