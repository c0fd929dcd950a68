import { baseName } from "../../terraform/paths";

export interface Template {
  /** Its folder under `templates/`. */
  readonly id: string;
  readonly cloud: string;
  readonly title: string;
  readonly description: string;
}

const MACHINE = { id: "machine", title: "Virtual machine", description: "One machine with its network" };
const SERVICE = { id: "service", title: "Web service", description: "Load-balanced, with a database" };
const CLOUDS = { aws: "AWS", google: "Google", azure: "Azure" };

export const TEMPLATES: readonly Template[] = [MACHINE, SERVICE].flatMap((kind) =>
  Object.entries(CLOUDS).map(([id, cloud]) => ({ ...kind, id: `${id}-${kind.id}`, cloud })),
);

export async function filesOf({ id }: Template): Promise<Map<string, string>> {
  const { TEMPLATE_TEXTS } = await import("./texts");
  const own = Object.entries(TEMPLATE_TEXTS).filter(([path]) => path.startsWith(`/templates/${id}/`));
  return new Map(own.map(([path, text]) => [baseName(path), text]));
}
