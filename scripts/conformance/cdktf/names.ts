// Compares our idea of the generated bindings with the real generator's, type by type.
import { packsOnDisk } from "../../../src/cli/schemas";
import { classOf } from "../../../src/codegen/cdktf/bindings";
import { type Shape, type Struct, shapeOf } from "../../../src/codegen/cdktf/shapes";
import type { Framework } from "../../../src/codegen/cdktf/targets";
import { NO_SCHEMAS, packKey, withArrivals } from "../../../src/schema/store";
import type { PackId, SchemaKind } from "../../../src/schema/types";
import { BUNDLED } from "../../toolchain/releases";
import { providerSchemaFile } from "../../toolchain/terraform";
import { toolsDir, runWorker } from "./tools";

type Generated = string | readonly [string, Generated] | GeneratedMembers;

interface GeneratedMembers {
  readonly [name: string]: { readonly property: string; readonly use: string; readonly type: Generated };
}

interface Description {
  readonly types: readonly {
    readonly kind: SchemaKind;
    readonly name: string;
    readonly path: string;
    readonly className: string;
    readonly members: GeneratedMembers;
  }[];
  /** The members that the bindings set to null, as `aws.security_group.ingress.self`. */
  readonly filled: readonly string[];
}

export interface NameReport {
  types: number;
  properties: number;
  readonly differences: string[];
}

class Comparison {
  readonly report: NameReport = { types: 0, properties: 0, differences: [] };
  readonly #filled: ReadonlySet<string>;

  constructor(filled: readonly string[]) {
    this.#filled = new Set(filled.map((path) => path.replace(".", "_")));
  }

  expect(path: string, ours: string | undefined, theirs: string | undefined): void {
    if (ours !== theirs) this.report.differences.push(`${path}: ${ours} here, ${theirs} in the bindings`);
  }

  struct(path: string, struct: Struct, generated: GeneratedMembers): void {
    const theirs = new Map(Object.entries(generated));
    for (const name of new Set([...struct.members().keys(), ...theirs.keys()])) {
      const [member, other, inner] = [struct.members().get(name), theirs.get(name), `${path}.${name}`];
      this.report.properties++;
      this.expect(
        inner,
        member && `${member.use} ${member.property}`,
        other && `${other.use} ${other.property}`,
      );
      if (member?.filled) this.expect(inner, "filled", this.#filled.has(inner) ? "filled" : "not filled");
      if (member && other) this.#shape(inner, member.shape, other.type);
    }
  }

  #shape(path: string, shape: Shape, generated: Generated): void {
    // The generator reuses the struct of an enclosing block that looks the same, which has been compared.
    if (generated === "recursive") return;
    if (typeof generated === "string") return this.expect(path, shape.kind, generated);
    if (Array.isArray(generated)) {
      const [kind, element] = generated as readonly [string, Generated];
      this.expect(path, shape.kind, kind);
      if ("of" in shape) this.#shape(path, shape.of, element);
    } else if (shape.kind === "struct") this.struct(path, shape, generated as GeneratedMembers);
    else this.expect(path, shape.kind, "struct");
  }
}

export async function compareNames(pack: PackId, target: Framework): Promise<NameReport> {
  const printed = await runWorker("describe", [
    await toolsDir(target),
    target,
    await providerSchemaFile(pack),
  ]);
  const { types, filled } = JSON.parse(printed) as Description;
  const source = packsOnDisk();
  const index = await source.index(pack);
  const schemas = withArrivals(NO_SCHEMAS, [{ got: "index", index }]);
  const comparison = new Comparison(filled);
  comparison.expect(
    "types",
    String(index.types.resource.size + index.types.data.size + 1),
    String(types.length),
  );
  for (const { kind, name, path, className, members } of types) {
    const type = await source.type(pack, kind, name);
    const ours = classOf(type, { target, schemas });
    comparison.report.types++;
    comparison.expect(`${kind} ${name}`, ours && `${ours.binding} ${ours.name}`, `${path} ${className}`);
    const own = Object.entries(members).filter(([member]) => kind !== "provider" || member !== "alias");
    comparison.struct(kind === "data" ? `data_${name}` : name, shapeOf(type), Object.fromEntries(own));
  }
  return comparison.report;
}

export async function checkNames(target: Framework): Promise<boolean> {
  let same = true;
  for (const pack of BUNDLED) {
    const { types, properties, differences } = await compareNames(pack, target);
    console.log(
      `${packKey(pack)}: ${types} types, ${properties} properties, ${differences.length} differences`,
    );
    for (const difference of differences.slice(0, 20)) console.log(`  ${difference}`);
    same &&= differences.length === 0;
  }
  return same;
}
