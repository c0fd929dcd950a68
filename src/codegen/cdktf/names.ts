import type { CtyType, TypeSchema } from "../../schema/types";

export type ClassBinding = NonNullable<TypeSchema["binding"]>;

// The parts of `terraform providers schema -json` that names depend on.
interface RawAttribute {
  readonly type?: CtyType | undefined;
  readonly nested_type?: RawBlock | undefined;
}

interface RawBlock {
  readonly attributes?: Readonly<Record<string, RawAttribute>> | undefined;
  readonly block_types?: Readonly<Record<string, { readonly block: RawBlock }>> | undefined;
}

type RawTypes = Readonly<Record<string, { readonly block: RawBlock }>>;

interface RawProvider {
  readonly resource_schemas?: RawTypes | undefined;
  readonly data_source_schemas?: RawTypes | undefined;
}

export interface ProviderBindings {
  readonly resource: ReadonlyMap<string, ClassBinding>;
  readonly data: ReadonlyMap<string, ClassBinding>;
  readonly provider: ClassBinding;
}

const RESERVED_BASE_NAMES = new Set(
  `string object function license version provider implements interface
   let package private protected public static yield await`.split(/\s+/),
);

const RESERVED_PROPERTIES = new Set(
  "self build node system software tfResourceType importFrom moveTo".split(" "),
);

/** Members too large for the generator, which types them as `any`. */
const UNTYPED_MEMBERS = new Set([
  "aws_quicksight_template.definition",
  "aws_quicksight_dashboard.definition",
  "aws_quicksight_analysis.definition",
  "data_aws_quicksight_analysis.definition",
  "aws_wafv2_web_acl.rule.statement",
  "aws_wafv2_rule_group.rule.statement",
  "data_oci_objectstorage_private_endpoint.fqdns",
  "data_oci_objectstorage_private_endpoint_summaries.private_endpoint_summaries.fqdns",
]);

/** `path` is the type (a data source's starts with `data_`) and the member's names, joined by dots. */
export function isUntypedMember(path: string): boolean {
  return UNTYPED_MEMBERS.has(path);
}

export function snakeCase(name: string): string {
  return name
    .replace(/([\p{Ll}\d])(\p{Lu})/gu, "$1_$2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1_$2")
    .toLowerCase();
}

/** As the generator does it: a letter after a digit starts a word too. */
function camelCase(name: string): string {
  return snakeCase(name)
    .replace(/^[_.\- ]+/, "")
    .replace(/[_.\- ]+(.?)/gu, (_, first: string) => first.toUpperCase())
    .replace(/\d\p{Ll}/gu, (pair) => pair.toUpperCase());
}

export function pascalCase(name: string): string {
  return camelCase(name).replace(/^./u, (first) => first.toUpperCase());
}

/** The property that generated bindings give an argument, attribute or nested block. */
export function propertyName(member: string): string {
  const name = camelCase(member);
  if (RESERVED_PROPERTIES.has(name)) return `${name}Attribute`;
  if (name === "equals") return "equalTo";
  return name.replace(/^get(?=[A-Za-z])/, "fetch");
}

/**
 * The module and class of each type in a provider's generated bindings. The generator hands out
 * names in schema order, nested structs included, so this needs the provider's whole schema.
 * `providerName` is the last part of the provider's source address.
 */
export function bindingsOf(providerName: string, schema: RawProvider): ProviderBindings {
  const taken = new Set<string>();
  const bindAll = (types: RawTypes | undefined, prefix: string): Map<string, ClassBinding> =>
    new Map(
      Object.entries(types ?? {}).map(([type, { block }]) => [
        type,
        bindType(taken, providerName, prefix + type, block),
      ]),
    );
  const resource = bindAll(schema.resource_schemas, "");
  const data = bindAll(schema.data_source_schemas, "data_");
  const className = takeName(taken, pascalCase(`${providerName}_provider`));
  return { resource, data, provider: { module: "provider", className } };
}

function baseName(providerName: string, type: string): string {
  const stem = type.startsWith(`${providerName}_`) ? type.slice(providerName.length + 1) : type;
  return RESERVED_BASE_NAMES.has(stem.toLowerCase()) ? `${stem}_resource` : stem;
}

/**
 * cdktn adds a rule: of two types whose classes differ only in case, the later gets an `A`.
 * `types` are the names of the provider's types of the same kind.
 */
export function cdktnBinding(binding: ClassBinding, type: string, types: Iterable<string>): ClassBinding {
  const letters = (name: string): string => name.replaceAll("_", "").toLowerCase();
  const own = letters(type);
  for (const other of types) {
    if (other < type && letters(other) === own && pascalCase(other) !== pascalCase(type))
      return { module: `${binding.module}-a`, className: `${binding.className}A` };
  }
  return binding;
}

function bindType(taken: Set<string>, providerName: string, type: string, block: RawBlock): ClassBinding {
  const base = baseName(providerName, type);
  const className = takeName(taken, pascalCase(base));
  takeName(taken, `${className}Config`);
  takeMemberNames(taken, base, type, block);
  return { module: base === "index" ? "index-resource" : snakeCase(base).replaceAll("_", "-"), className };
}

function takeName(taken: Set<string>, wanted: string): string {
  const name = taken.has(wanted) ? `${wanted}A` : wanted;
  taken.add(name);
  return name;
}

function takeMemberNames(taken: Set<string>, prefix: string, path: string, block: RawBlock): void {
  const structs = [
    ...Object.entries(block.attributes ?? {}).map(
      ([name, attribute]) => [name, attribute.nested_type ?? objectWithin(attribute.type)] as const,
    ),
    ...Object.entries(block.block_types ?? {}).map(([name, nested]) => [name, nested.block] as const),
  ];
  for (const [name, struct] of structs) {
    if (!struct || isUntypedMember(`${path}.${name}`)) continue;
    takeMemberNames(taken, `${prefix}_${name}`, `${path}.${name}`, struct);
    const structName = pascalCase(`${prefix}_${name}`);
    takeName(taken, /list$/i.test(structName) ? `${structName}Struct` : structName);
  }
}

function objectWithin(type: CtyType | undefined): RawBlock | undefined {
  if (type === undefined || typeof type === "string" || type[0] === "tuple") return undefined;
  if (type[0] !== "object") return objectWithin(type[1]);
  const members = Object.entries(type[1]).map(([name, member]) => [name, { type: member }] as const);
  return { attributes: Object.fromEntries(members) };
}
