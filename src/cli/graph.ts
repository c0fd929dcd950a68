import type { ExitStatus, GraphOptions } from "./commands";

export async function runGraph(options: GraphOptions): Promise<ExitStatus> {
  throw new Error(`graph is not written yet (${options.dir})`);
}
