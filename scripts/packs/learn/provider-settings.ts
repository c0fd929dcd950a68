import type { TypeRules } from "../../../src/schema/pack/encode";
import { type Configuration, configure, valueCode } from "../probe/configuration";
import type { Member, ProbedType } from "../probe/members";
import type { Prober } from "../probe/prober";

/**
 * The blocks that a provider requires once it has any settings, such as azurerm's `features`. Nothing else
 * is probed here, since every `provider` block starts the provider anew. `user` is any type of the provider:
 * Terraform doesn't validate settings that nothing uses.
 */
export async function learnSettingRules(
  prober: Prober,
  settings: ProbedType,
  user: ProbedType,
): Promise<TypeRules> {
  const members = settings.members.get("")?.children ?? [];
  const argument = members.filter(({ attribute }) => attribute?.type === "bool").slice(0, 1);
  const missingWith = async (blocks: readonly Member[]): Promise<Member[]> => {
    const { body } = configure(
      settings,
      new Map([...argument, ...blocks].map((each) => [each, valueCode(each)])),
    );
    const probe: Configuration = { ...configure(user, new Map()), providerBody: body };
    const result = (await prober.validateCached([probe]))(probe) ?? [];
    return members.filter(
      ({ name, attribute }) =>
        !attribute && result.some(([, text]) => text.includes(`argument "${name}" is required`)),
    );
  };
  const missing = await missingWith([]);
  const required = missing.length > 0 && (await missingWith(missing)).length === 0 ? missing : [];
  return {
    checksPartialValues: false,
    values: () => undefined,
    itemCount: () => undefined,
    relations: () => undefined,
    isRequired: (path) => required.some((member) => member.path === path),
  };
}
