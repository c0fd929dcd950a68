import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { requireProvider } from "../../../ide/form/settings";
import { baseName } from "../../../terraform/paths";
import { type Requirement, requirementsOf } from "../../../terraform/providers/requirements";
import { BUILT_IN_SOURCE } from "../../../schema/address";
import { addWithSchemas } from "../../state/schemas";
import { isReadOnly, useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { BlockLink } from "../panel/BlockLink";
import { DraftInput } from "../draft-input/DraftInput";
import { writeWith } from "../draft-input/use-typing";
import styles from "../panel/Panel.module.css";
import { hintOptions } from "../suggestions/options";
import { ProviderVersion } from "./ProviderVersion";

function ProviderCard({ requirement: { name, source } }: { readonly requirement: Requirement }): ReactNode {
  const module = useStore((state) => state.module);
  const readOnly = useStore(isReadOnly);
  const configurations = module.blocks.filter((block) => block.kind === "provider" && block.type === name);
  return (
    <div role="group" aria-label={name} className={styles.card}>
      <div className={styles.line}>
        <h3 className={styles.grow}>{name}</h3>
        <span className={styles.faint}>{source}</span>
      </div>
      <ProviderVersion name={name} />
      {configurations.length > 0 && (
        <ul>
          {configurations.map((block) => (
            <BlockLink key={block.id} block={block} note={baseName(block.file)} />
          ))}
        </ul>
      )}
      {!readOnly && (
        <div className={styles.buttons}>
          <Button size="sm" icon={Plus} onClick={() => void addWithSchemas({ kind: "provider", type: name })}>
            {module.byAddress.has(`provider.${name}`) ? "Add an alias" : "Add settings"}
          </Button>
        </div>
      )}
    </div>
  );
}

export function Providers(): ReactNode {
  const all = [...useStore(({ module }) => requirementsOf(module)).values()];
  const catalog = useStore(({ schemas }) => schemas.catalog) ?? [];
  const readOnly = useStore(isReadOnly);
  const unused = catalog
    .filter(({ source }) => source !== BUILT_IN_SOURCE && !all.some((used) => used.source === source))
    .map(({ source, versions }) => ({ value: source, detail: versions[0] }));
  return (
    <>
      {all.map(
        (requirement) =>
          requirement.source !== BUILT_IN_SOURCE && (
            <ProviderCard key={requirement.name} requirement={requirement} />
          ),
      )}
      {!readOnly && (
        <DraftInput
          label="Add a provider"
          placeholder="Add a provider, such as lxc/incus"
          value=""
          choices
          suggest={(query) => hintOptions(unused, query)}
          write={(text, final) =>
            text === "" ? "done" : final ? writeWith(requireProvider(text.trim())) : "later"
          }
        />
      )}
    </>
  );
}
