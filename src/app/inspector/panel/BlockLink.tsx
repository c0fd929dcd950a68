import type { ReactNode } from "react";
import type { Path } from "../../../hcl/ast";
import type { Block } from "../../../terraform/types";
import { BlockIcon } from "../../icons/BlockIcon";
import { reveal } from "../../state/navigation";
import styles from "./Panel.module.css";

interface BlockLinkProps {
  readonly block: Block;
  readonly path?: Path;
  readonly note: string;
}

export function BlockLink({ block, path, note }: BlockLinkProps): ReactNode {
  return (
    <li>
      <button
        type="button"
        className={styles.link}
        title={`${block.address} · ${note}`}
        onClick={() => reveal({ blockId: block.id, path, focus: "inspector" })}
      >
        <BlockIcon kind={block.kind} type={block.type} size={16} />
        <span>{block.address}</span>
        <small>{note}</small>
      </button>
    </li>
  );
}
