/** Google's and Azure's roles that are given to everyone, or over everything. */
import { OPEN_STORAGE } from "../architecture/azure/flows";
import { type Binding, bindingsOf, isEveryone } from "../architecture/grants";
import type { Item, Items } from "../architecture/model/items";
import { follow, holdAll, holds, read, textOf } from "../architecture/model/paths";
import type { GrantRule } from "../architecture/model/table";
import type { Found } from "./types";

/** Each role over a whole project or subscription, with one that only reads. */
const ADMINISTRATORS: ReadonlyMap<string, string> = new Map([
  ["roles/owner", "roles/viewer"],
  ["roles/editor", "roles/viewer"],
  ["owner", "Reader"],
  ["user access administrator", "Reader"],
]);

function isOverEverything(grant: Item, { scope }: GrantRule): boolean {
  if (scope === undefined) return true;
  return read(grant, scope).some(({ value }) => {
    // Which subscription it is may be assumed, but not that it is a whole one.
    const pieces = value.kind === "unknown" ? value.pieces : undefined;
    const text = textOf(value) ?? pieces?.map((piece) => (typeof piece === "string" ? piece : "id")).join("");
    return text === undefined
      ? value.source?.kind === "attribute" &&
          follow(grant, scope).some(({ item }) => item.type === "subscription")
      : /^\/subscriptions\/[^/]+\/?$/.test(text);
  });
}

function inBinding(grant: Item, rule: GrantRule, { roles, members }: Binding): Found[] {
  const [role] = roles;
  const name = role && !role.uncertain ? textOf(role.value) : undefined;
  if (!role || !name || read(grant, "condition").length > 0) return [];
  const everyone = members.find((member) => isEveryone(member) && !member.uncertain);
  // That anyone may call a service is how a public one is made.
  if (everyone && !name.endsWith(".invoker")) {
    const subject = follow(grant, rule.scope)[0]?.item ?? grant;
    if (holds(subject, "public_access_prevention=enforced")) return [];
    const code = grant.type.startsWith("storage_bucket")
      ? "exposure/public-bucket"
      : "exposure/public-access";
    const detail = `${grant.address} gives ${name} to ${textOf(everyone.value)}, which is anyone on the internet.`;
    const remedy: Found["remedy"] =
      members.length === 1 && !rule.bindings
        ? { kind: "delete-block", title: `Delete ${grant.block.address}` }
        : {
            kind: "value",
            title: `Remove ${textOf(everyone.value)}`,
            argument: "",
            value: everyone.value,
            to: "",
          };
    return [{ code, detail, subject, holder: everyone.item, remedy }];
  }
  const weaker = ADMINISTRATORS.get(name.toLowerCase());
  if (!weaker || members.length === 0 || !isOverEverything(grant, rule)) return [];
  const whole = rule.scope === undefined ? "project" : "subscription";
  const detail = `${grant.address} gives ${name} over the whole ${whole}.`;
  const remedy = {
    kind: "value",
    title: `Use ${weaker}`,
    argument: "",
    value: role.value,
    to: `"${weaker}"`,
  } as const;
  return [{ code: "exposure/administrator", detail, subject: grant, holder: role.item, remedy }];
}

function publicContainer(container: Item): Found[] {
  const argument = "container_access_type";
  const [access] = read(container, argument);
  const isOpen = holdAll(container, [`${argument}=blob|container`, ...OPEN_STORAGE])?.uncertain === false;
  // An account that is defined elsewhere may forbid it.
  const accounts = follow(container, ["storage_account_id", "storage_account_name"]);
  if (!isOpen || !accounts.some(({ item }) => item.block.kind === "resource")) return [];
  const detail = `Anyone can read the blobs in ${container.address} without signing in.`;
  const remedy = {
    kind: "value",
    title: `Set ${argument} to "private"`,
    argument,
    value: access?.value,
    to: '"private"',
  } as const;
  return [{ code: "exposure/public-bucket", detail, subject: container, holder: container, remedy }];
}

export function inRoles(item: Item, items: Items): Found[] {
  if (item.block.type === "azurerm_storage_container") return publicContainer(item);
  const rules = item.cloud?.grants?.filter(({ on }) => on === item.type) ?? [];
  return rules.flatMap((rule) =>
    bindingsOf(items, item, rule).flatMap((binding) => inBinding(item, rule, binding)),
  );
}
