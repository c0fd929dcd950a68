import type { Configuration } from "../../checks/check-configuration";
import type { Diagnostic } from "../../checks/diagnostics/diagnostic";
import { difference } from "../../hcl/edit";
import { NO_SCHEMAS } from "../../schema/store";
import { memoize, pushTo } from "../../terraform/cache";
import { sameItems } from "../../terraform/preview/equality";
import type { ProjectFiles } from "../../terraform/preview/types";
import type { BlockId, Module } from "../../terraform/types";
import type { CheckResult } from "../state/diagnostics";
import type { PreviewSettings } from "../state/preview-settings";
import type { Changes, CheckReply, CheckRequest, FileAnswer, FileQuery, SentDiagnostic } from "./protocol";
import { blockIn, fromSent } from "./sent-diagnostics";

export interface CheckInputs {
  readonly checked: Configuration;
  /** The open module. */
  readonly module: Module;
  readonly settings: PreviewSettings;
  readonly opening: number;
  /** That reads the whole preview, so it is done only when the list is on show. */
  readonly listsUnknownInputs?: boolean;
}

export type CheckOutcome = CheckResult & Pick<CheckReply, "unknownInputs">;

/** The page's side of the checks. It remembers what its `Checker` has been sent, and sends only the difference. */
export class CheckClient {
  #opening: number | undefined;
  #files: ReadonlyMap<string, string> = new Map();
  #schemas = NO_SCHEMAS;
  #queries: ReadonlyMap<string, FileQuery> = new Map();
  #answers: ReadonlyMap<string, FileAnswer> = new Map();

  constructor(private readonly send: (request: CheckRequest) => Promise<CheckReply>) {}

  /** One at a time. After a failure the two sides may differ, so the client must not be used again. */
  async check(inputs: CheckInputs): Promise<CheckOutcome> {
    if (inputs.opening !== this.#opening) this.#queries = new Map();
    // What a file holds may lead to another file, so this goes on until the answers that were used still hold.
    for (let answers = this.#answersFrom(inputs.settings.files); ; ) {
      const reply = await this.send(this.#request(inputs, answers));
      this.#queries = reply.queries;
      const used = answers;
      const now = (answers = this.#answersFrom(inputs.settings.files));
      if ([...reply.queries.keys()].every((key) => now.get(key) === used.get(key)))
        return resultOf(inputs, reply);
    }
  }

  /** An answer that was sent before is the same object. */
  #answersFrom(files: ProjectFiles | undefined): Map<string, FileAnswer> {
    const answers = new Map<string, FileAnswer>();
    for (const [key, { path, depth }] of this.#queries) {
      const answer = depth === undefined ? files?.read(path) : files?.list(path, depth);
      const sent = this.#answers.get(key);
      const isSameListing = Array.isArray(answer) && Array.isArray(sent) && sameItems(answer, sent);
      if (answer) answers.set(key, isSameListing ? sent : answer);
    }
    return answers;
  }

  #request(inputs: CheckInputs, answers: ReadonlyMap<string, FileAnswer>): CheckRequest {
    const { project, root, schemas, unreadable, missingDirs } = inputs.checked;
    // What a loaded state says stays in the page, and is no ground for a problem.
    const { files, attributes: _, ...settings } = inputs.settings;
    const texts = [...changesBetween(this.#files, project.files)];
    const request: CheckRequest = {
      isNewProject: inputs.opening !== this.#opening,
      edits: new Map(
        texts.map(([path, text]) => [
          path,
          text === null ? null : difference(this.#files.get(path) ?? "", text),
        ]),
      ),
      schemas:
        schemas === this.#schemas
          ? undefined
          : {
              catalog: schemas.catalog,
              indexes: changesBetween(this.#schemas.indexes, schemas.indexes),
              types: changesBetween(this.#schemas.types, schemas.types),
              iamActions: this.#schemas.iamActions ? undefined : schemas.iamActions,
            },
      rootDir: root.dir,
      openDir: inputs.module.dir,
      listsUnknownInputs: inputs.listsUnknownInputs,
      unreadable,
      missingDirs,
      settings,
      filesRoot: files?.root,
      answers: changesBetween(this.#answers, answers),
    };
    this.#opening = inputs.opening;
    this.#files = project.files;
    this.#schemas = schemas;
    this.#answers = answers;
    return request;
  }
}

function changesBetween<Value>(
  before: ReadonlyMap<string, Value>,
  after: ReadonlyMap<string, Value>,
): Changes<Value> {
  const changes = new Map<string, Value | null>();
  for (const key of before.keys()) if (!after.has(key)) changes.set(key, null);
  for (const [key, value] of after) if (before.get(key) !== value) changes.set(key, value);
  return changes;
}

function resultOf({ checked, module }: CheckInputs, reply: CheckReply): CheckOutcome {
  const receive = memoize((sent: SentDiagnostic) => fromSent(checked.project, sent));
  const diagnostics = reply.inOpenModule.map(receive);
  const byBlock = new Map<BlockId, Diagnostic[]>();
  for (const diagnostic of diagnostics)
    if (diagnostic.blockId !== undefined) pushTo(byBlock, diagnostic.blockId, diagnostic);
  const byCall = new Map<BlockId, Diagnostic[]>();
  for (const [place, inside] of reply.byCall) {
    const call = blockIn(checked.project, place);
    if (call) byCall.set(call.id, inside.map(receive));
  }
  const all = reply.all.map(receive);
  return {
    module,
    checked,
    all,
    diagnostics,
    byBlock,
    byCall,
    inCalls: reply.inCalls.map(([sent, instance]) => ({ diagnostic: receive(sent), instance })),
    unchecked: reply.unchecked,
    unknownInputs: reply.unknownInputs,
    failure: undefined,
  };
}
