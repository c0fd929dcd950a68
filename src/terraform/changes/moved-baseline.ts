/** The baseline as the code after a change sees it: with its `moved` blocks applied. */
import { assumedForExistence, type Unexpanded } from "../preview/contents";
import type { AttributeRequest, ResourceInstance } from "../preview/types";
import type { Project } from "../types";
import { addressText, blockText, moduleSteps, stepsOf } from "./addresses";
import type { Priors } from "./forecaster";
import { Moves } from "./moves";
import type { Baseline, PriorInstance, Step } from "./types";

export interface Moved<Item> {
  readonly item: Item;
  readonly steps: readonly Step[];
}

export function stepsOfGap({ module, block }: Unexpanded): Step[] {
  return [...moduleSteps(module), { address: block.address, key: undefined }];
}

/** Nothing at all is known of what it builds, where a placeholder at least shows the kind of thing. */
export function isOpaque({ cause }: Unexpanded): boolean {
  return cause === "not-installed" || cause === "limit";
}

/** What a map of blocks has for the block of an instance, or for a call that leads to it. */
export function enclosing<Item>(blocks: ReadonlyMap<string, Item>, steps: readonly Step[]): Item | undefined {
  for (let length = 1; blocks.size > 0 && length <= steps.length; length++) {
    const found = blocks.get(blockText(steps.slice(0, length)));
    if (found) return found;
  }
  return undefined;
}

export function assumptionDoubt(instance: Pick<ResourceInstance, "module" | "block">): string | undefined {
  const [assumed] = assumedForExistence(instance);
  return assumed && `Which instances there are rests on an assumed value for ${assumed.name}.`;
}

export class MovedBaseline implements Priors {
  /** By their addresses after the moves. Deposed objects are apart, since they share an address. */
  readonly instances = new Map<string, Moved<PriorInstance>>();
  readonly deposed: Moved<PriorInstance>[] = [];
  readonly gaps = new Map<string, Moved<Unexpanded>>();
  private readonly blocks = new Set<string>();

  constructor(baseline: Baseline, project: Project, dir: string) {
    const moves = new Moves(project, dir, [
      ...baseline.instances.map(({ steps }) => steps),
      ...baseline.unexpanded.map(stepsOfGap),
    ]);
    for (const item of baseline.instances) {
      const destination = moves.destinationOf(item.steps);
      const target = destination === item.steps ? item.address : addressText(destination);
      const isFree = !this.instances.has(target);
      if (item.deposed) this.deposed.push({ item, steps: destination });
      else
        this.instances.set(isFree ? target : item.address, {
          item,
          steps: isFree ? destination : item.steps,
        });
    }
    for (const item of baseline.unexpanded) {
      const steps = moves.destinationOf(stepsOfGap(item));
      this.gaps.set(blockText(steps), { item, steps });
    }
  }

  at(address: string): PriorInstance | undefined {
    return this.instances.get(address)?.item;
  }

  /** Whether it has anything in a block, or in a call. */
  hasAnyIn(block: string): boolean {
    for (const { steps } of this.blocks.size === 0 ? this.instances.values() : [])
      for (let length = 1; length <= steps.length; length++)
        this.blocks.add(blockText(steps.slice(0, length)));
    return this.blocks.has(block);
  }

  doubtAbout(instance: ResourceInstance): string | undefined {
    const steps = stepsOf(instance);
    const gap = enclosing(this.gaps, steps)?.item;
    if (gap)
      return `It may exist already: before the change, the instances of ${gap.address} were not known.`;
    return this.hasAnyIn(blockText(steps)) ? assumptionDoubt(instance) : undefined;
  }

  formerCall({ module, block, address }: AttributeRequest): string {
    const call = blockText([...moduleSteps(module), { address: block.address, key: undefined }]);
    return (this.gaps.get(call)?.item.address ?? call) + address.slice(call.length);
  }
}
