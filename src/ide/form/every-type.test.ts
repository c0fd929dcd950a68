import { expect, test } from "vitest";
import { contextOf, packs as source } from "../../../tests/support/editing";
import { addBlock } from "../../edit/operations/add-block";
import { after } from "../../edit/operations/apply";
import { NO_SCHEMAS, withArrivals } from "../../schema/store";
import { typeSchemaOf } from "../../terraform/providers/lookup";
import { blockForm } from "./block-form";
import { controlOf } from "./controls";
import { objectSection, partOf } from "./collections";
import { blockSection, readSection } from "./sections";

const catalog = await source.catalog();

const EXPECTED = {
  string: "text",
  number: "number",
  bool: "bool",
  list: "list",
  set: "list",
  tuple: "list",
  map: "map",
  object: "object",
};

/** Compares a form with its schema to full depth. A schema that stands at many places is opened at the first. */
class Sweep {
  seen = new Set();
  arguments = 0;
  faults = [];

  section(section, schema, where) {
    if (this.seen.has(schema)) return;
    this.seen.add(schema);
    const { fields, groups, computed } = readSection(section);
    const named = (members, name) => members.find(({ path }) => path.at(-1) === name);
    const group = (name, block) => {
      const found = named(groups, name);
      if (found && !found.codeOnly) this.section(blockSection(found, 0), block, `${where}.${name}`);
      else this.faults.push(`${where}.${name} has no group`);
    };
    for (const [name, { block }] of schema.blocks) group(name, block);
    for (const [name, argument] of schema.attributes) {
      const isOwnId =
        name === "id" && section.path.length === 0 && where.startsWith("resource") && argument.computed;
      if (isOwnId || !(argument.optional || argument.required)) {
        if (!named(computed, name)) this.faults.push(`${where}.${name} is not listed`);
        continue;
      }
      this.arguments++;
      if (argument.nested?.asBlocks && !section.owner) group(name, argument.nested.block);
      else this.field(named(fields, name), argument.type, argument.nested?.block, `${where}.${name}`);
    }
  }

  field(field, type, members, where) {
    const shape = typeof type === "string" ? type : type[0];
    const control = field && controlOf(field);
    if (!control || (shape !== "dynamic" && control !== EXPECTED[shape])) {
      this.faults.push(`${where} is a ${shape} and has the control ${control}`);
    } else if (shape === "object") {
      const attributes = new Map(
        Object.entries(type[1]).map(([name, member]) => [name, { type: member, optional: true }]),
      );
      this.section(objectSection(field), members ?? { attributes, blocks: new Map() }, where);
    } else if (control === "list" || control === "map") {
      this.field(
        partOf(field, control === "list" ? 0 : "key"),
        shape === "tuple" ? type[1][0] : type[1],
        members,
        `${where}[]`,
      );
    }
  }
}

async function expectEveryControl(pack) {
  const index = await source.index(pack);
  const known = withArrivals(NO_SCHEMAS, [
    {
      got: "catalog",
      catalog: [{ ...catalog.find((each) => each.source === pack.source), versions: [pack.version] }],
    },
    { got: "index", index },
  ]);
  const empty = contextOf({});
  const sweep = new Sweep();
  let types = 0;
  for (const [kind, names] of Object.entries(index.types)) {
    for (const name of names) {
      const type = await source.type(pack, kind, name);
      const start = {
        ...empty,
        schemas: withArrivals(known, [{ got: "type", type }]),
      };
      const added = addBlock({ kind, type: name, pack })(start);
      expect(added.kind, `${name}: ${added.reason}`).toBe("transaction");
      const next = after(start, added);
      const block = next.module.byAddress.get(added.select[0]);
      const form = blockForm(
        next.project,
        next.module,
        block,
        typeSchemaOf(next.project, next.module, block, next.schemas),
      );
      sweep.seen.clear();
      sweep.section(form, type.block, `${kind} ${name}`);
      types++;
    }
  }
  console.log(`${pack.source} ${pack.version}: ${types} types, ${sweep.arguments} arguments`);
  expect(sweep.faults).toEqual([]);
  expect(sweep.arguments).toBeGreaterThan(0);
}

for (const { source, versions } of catalog) {
  for (const version of versions) {
    const tags = version === versions[0] ? [] : ["slow"];
    test(
      `every type of ${source} ${version} can be added, and has a control for every argument`,
      { tags, timeout: 300_000 },
      () => expectEveryControl({ source, version }),
    );
  }
}
