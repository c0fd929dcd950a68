// Adds services and draws arrows without a browser, as the page does.
import { checkModule } from "../../../src/checks/check-module";
import { packsOnDisk } from "../../../src/cli/schemas";
import type { Architecture } from "../../../src/cloud/architecture/model/types";
import { DATA_SOURCES } from "../../../src/cloud/data-sources";
import { planDeletion } from "../../../src/edit/intents/delete-flow";
import { connectBy, type Offer, offersBetween } from "../../../src/edit/intents/offers";
import { after } from "../../../src/edit/operations/apply";
import type { EditContext, Outcome, Transaction } from "../../../src/edit/operations/types";
import { addService } from "../../../src/edit/services/add-service";
import { Site } from "../../../src/edit/services/draft/site";
import { documentOf } from "../../../src/io/document";
import { NO_SCHEMAS } from "../../../src/schema/store";
import { Preview } from "../../../src/terraform/preview/preview";
import { openProject } from "../../../src/terraform/project";
import { loadSchemas } from "../../../src/terraform/providers/lookup";

const packs = packsOnDisk();
/** Shared by all designs, so that each schema is read once. */
let schemas = NO_SCHEMAS;

async function loaded(context: EditContext): Promise<EditContext> {
  schemas = await loadSchemas(packs, context.project, context.module.dir, schemas);
  return { ...context, schemas };
}

export class Refused extends Error {}

/** A project at one moment. Each gesture gives a new one. */
export class Design {
  readonly site: Site;

  private constructor(
    readonly context: EditContext,
    /** The gesture that led here. */
    readonly last?: Transaction,
  ) {
    const { project, module } = context;
    this.site = new Site(
      new Preview({ project, dir: module.dir, schemas: context.schemas, dataSources: DATA_SOURCES }).root,
    );
  }

  static async of(files: Readonly<Record<string, string>> = {}): Promise<Design> {
    const document = documentOf(files);
    const project = openProject(document.files);
    return Design.at({ document, project, module: project.module(""), schemas });
  }

  static async at(context: EditContext): Promise<Design> {
    return new Design(await loaded(context));
  }

  /** The errors, and the unknown IAM actions, that Groundplan's own checks find. They are far quicker than Terraform's. */
  get errors(): string[] {
    const { project, module } = this.context;
    return checkModule({ project, module, schemas })
      .filter(({ severity, code }) => severity === "error" || code === "policy/unknown-action")
      .map(
        ({ blockId, summary, detail }) => `${module.byId.get(blockId ?? "")?.address}: ${summary}. ${detail}`,
      );
  }

  get files(): Record<string, string> {
    return Object.fromEntries(this.context.document.files);
  }

  get architecture(): Architecture {
    return this.site.architecture;
  }

  /** The address of the block that the last gesture selected. */
  get added(): string {
    return this.last?.select?.[0] ?? "";
  }

  add(id: string, within?: string): Promise<Design> {
    return this.run((context) => addService(id, this.site.open, within)(context));
  }

  /** The ends are addresses without keys, or `internet`. */
  offers(from: string, to: string): Offer[] {
    const itemsOf = (address: string) => this.site.items.all.filter((item) => item.configAddress === address);
    return offersBetween(from === "internet" ? from : itemsOf(from), itemsOf(to));
  }

  connect(offer: Offer): Promise<Design> {
    return this.run(connectBy(this.site, offer));
  }

  deleteFlow(id: string): Promise<Design> {
    return this.run((context) => {
      const plan = planDeletion(context, this.site, id);
      return plan.kind === "refusal" ? plan : plan.transaction;
    });
  }

  /** A first run tells which schemas the new blocks need. */
  private async run(operation: (context: EditContext) => Outcome): Promise<Design> {
    for (let context = { ...this.context, schemas }; ; context = { ...context, schemas }) {
      const outcome = operation(context);
      if (outcome.kind === "refusal") throw new Refused(outcome.reason);
      const result = await loaded(after(context, outcome));
      if (result.schemas === context.schemas) return new Design(result, outcome);
    }
  }
}
