/** Short ways to write the rules of a table. */
import type { FlowRule } from "./table";

export const event = (on: string, from: string[], to: string[], more?: Partial<FlowRule>): FlowRule => ({
  on,
  kind: "event",
  from,
  to,
  ...more,
});
export const traffic = (
  on: string,
  from: FlowRule["from"],
  to: string[],
  more?: Partial<FlowRule>,
): FlowRule => ({
  on,
  kind: "traffic",
  from,
  to,
  ...more,
});
export const access = (
  on: string,
  level: FlowRule["level"],
  from: FlowRule["from"],
  to: string[],
  more?: Partial<FlowRule>,
): FlowRule => ({ on, kind: "access", level, from, to, ...more });
