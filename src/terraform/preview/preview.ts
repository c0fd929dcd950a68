import { SharedBudget } from "../values/budget";
import { CellGraph } from "./cells";
import { type Contents, contentsOf } from "./contents";
import { TrackedContext } from "./context";
import { CachedModuleInstance } from "./module-instance";
import type { ModuleInstance, PreviewInputs } from "./types";

/**
 * What a root module builds, given its inputs. Nothing is worked out until it is asked for, and after
 * `update` only what read the change is worked out again.
 */
export class Preview {
  private budget = new SharedBudget();
  private context: TrackedContext;
  private top: CachedModuleInstance;

  /** One that is made `once` doesn't record what each value read, so an update starts it afresh. */
  constructor(
    inputs: PreviewInputs,
    private readonly use: "kept" | "once" = "kept",
  ) {
    this.context = this.newContext(inputs);
    this.top = new CachedModuleInstance(this.context, inputs.dir, undefined);
  }

  get inputs(): PreviewInputs {
    return this.context.inputs;
  }

  get root(): ModuleInstance {
    return this.top;
  }

  /** Module instances from before must be looked up again, since some may be gone. */
  update(inputs: PreviewInputs): void {
    this.budget = new SharedBudget();
    if (inputs.dir !== this.top.dir || !this.context.graph.tracked) {
      this.context = this.newContext(inputs);
      this.top = new CachedModuleInstance(this.context, inputs.dir, undefined);
      return;
    }
    if (this.context.update(inputs)) this.top.prune();
  }

  contents(): Contents {
    return contentsOf(this.top);
  }

  private newContext(inputs: PreviewInputs): TrackedContext {
    return new TrackedContext(new CellGraph((work) => this.budget.during(work), this.use === "kept"), inputs);
  }
}
