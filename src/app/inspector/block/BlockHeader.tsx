import clsx from "clsx";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { canRename, rename } from "../../../edit/operations/rename";
import { baseName } from "../../../terraform/paths";
import type { ModuleInstance } from "../../../terraform/preview/types";
import type { Block } from "../../../terraform/types";
import { docsUrl } from "../../../schema/docs";
import type { TypeSchema } from "../../../schema/types";
import { BlockIcon } from "../../icons/BlockIcon";
import { Badge } from "../../ui/Badge";
import { IconButton } from "../../ui/Button";
import { Menu, type MenuEntry } from "../../ui/Menu";
import { DraftInput } from "../draft-input/DraftInput";
import { writeWith } from "../draft-input/use-typing";
import { lookUpEntries, menuOf } from "../fields/menus";
import styles from "../panel/Panel.module.css";
import { blockEntries } from "./block-entries";
import { InstanceCount } from "./Instances";

interface BlockHeaderProps {
  readonly block: Block;
  readonly schema: TypeSchema | undefined;
  readonly readOnly: boolean;
  /** The module instance that holds it, if that is not the open one. */
  readonly holder?: ModuleInstance;
}

function kindLabel({ kind, type, name }: Block): string {
  if (kind === "data" || kind === "ephemeral") return `${kind}.${type}`;
  if (kind === "provider") return name === "" ? "provider" : `provider.${type}`;
  if (kind === "resource") return type;
  return name === "" || kind === "unknown" ? "block" : kind;
}

export function BlockHeader({ block, schema, readOnly, holder }: BlockHeaderProps): ReactNode {
  const docs = schema && docsUrl(schema);
  const entries = (): MenuEntry[] =>
    menuOf(lookUpEntries({ block, docsUrl: () => docs }, []), readOnly ? [] : blockEntries([block]));
  return (
    <header className={styles.identity}>
      <BlockIcon kind={block.kind} type={block.type} size={32} />
      <div className={styles.grow}>
        <div className={styles.line}>
          {canRename(block) && !readOnly ? (
            <DraftInput
              label="Block name"
              look="title"
              value={block.name}
              write={(text, final) => (final ? writeWith(rename(block.id, text.trim())) : "later")}
            />
          ) : (
            <h2 className={clsx(styles.name, styles.grow)}>
              {block.kind === "unknown" || block.name === "" ? block.type : block.name}
            </h2>
          )}
          {!holder && (
            <Menu
              align="end"
              trigger={<IconButton size="sm" icon={Ellipsis} label="Block actions" />}
              entries={entries}
            />
          )}
        </div>
        <p className={styles.faint}>
          {docs ? (
            <a
              href={docs}
              target="_blank"
              rel="noreferrer"
              title={`Documentation for version ${schema.pack.version}`}
            >
              {kindLabel(block)}
            </a>
          ) : (
            kindLabel(block)
          )}{" "}
          · {baseName(block.file)} <InstanceCount block={block} holder={holder} />{" "}
          {schema?.block.deprecated && <Badge tone="warning">deprecated</Badge>}
        </p>
      </div>
    </header>
  );
}
