import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ComponentProps, type CSSProperties, Fragment, type ReactNode, useState } from "react";
import { isFolder, type Row } from "../../ide/palette/browse";
import { isTypeEntry, type PaletteEntry } from "../../ide/palette/entries";
import { providerTitle, serviceOf } from "../../ide/palette/services";
import { BlockIcon } from "../icons/BlockIcon";
import { Badge } from "../ui/Badge";
import { endDrag, startDrag } from "./drag";
import styles from "./Palette.module.css";
import { useSummary } from "./use-summary";

function noteOf(entry: PaletteEntry): string {
  if (!isTypeEntry(entry)) return entry.description;
  if (entry.service) return `${providerTitle(entry.provider.name)} service · ${entry.type}`;
  return `${providerTitle(entry.provider.name)} · ${entry.common?.names[0] ?? serviceOf(entry.type)}`;
}

/** A long name wraps between its words, since it must be shown in full. */
function TypeName({ type }: { readonly type: string }): ReactNode {
  return (
    <span>
      {type.split(/(?<=[_/])/).map((word, position) => (
        <Fragment key={position}>
          {word}
          <wbr />
        </Fragment>
      ))}
    </span>
  );
}

interface PaletteRowProps extends ComponentProps<"div"> {
  readonly row: Row;
  /** It is a search result, with no folder above it to say what it is. */
  readonly found: boolean;
}

export function PaletteRow({ row: { item, depth, open }, found, ...rest }: PaletteRowProps): ReactNode {
  const [wasPointedAt, setWasPointedAt] = useState(false);
  const isActiveResult = found && rest["aria-selected"] === true;
  const summary = useSummary(item, wasPointedAt || isActiveResult);
  const shared = {
    ...(found ? { role: "option" } : { role: "treeitem", "aria-level": depth + 1 }),
    style: { "--indent": Math.max(0, depth - 1) } as CSSProperties,
    ...rest,
  };
  if (isFolder(item)) {
    return (
      <div className={clsx(styles.row, styles.folder)} aria-expanded={open} {...shared}>
        <ChevronRight size={14} />
        <span className={styles.text}>{item.title}</span>
        <span className={styles.note}>{item.note}</span>
      </div>
    );
  }
  const service = isTypeEntry(item) ? item.service : undefined;
  const older = isTypeEntry(item) && item.needsVersion ? item.pack.version : undefined;
  return (
    <div
      className={styles.row}
      title={summary ?? (found ? undefined : noteOf(item))}
      onPointerEnter={() => setWasPointedAt(true)}
      draggable
      onDragStart={(event) => startDrag(event, item)}
      onDragEnd={endDrag}
      {...shared}
    >
      <BlockIcon kind={item.kind} type={item.type} size={found ? 22 : 18} />
      <span className={styles.text}>
        {service ? (
          <span className={found ? styles.title : undefined}>{service.title}</span>
        ) : (
          <TypeName type={item.type} />
        )}
        {found && (
          <span className={clsx(styles.note, service && styles.wrapped)}>
            {service ? <TypeName type={noteOf(item)} /> : noteOf(item)}
          </span>
        )}
        {isActiveResult && summary && (
          <span className={styles.summary} aria-hidden>
            {summary}
          </span>
        )}
      </span>
      {(item.kind === "data" || item.kind === "ephemeral") && <Badge>{item.kind}</Badge>}
      {older && (
        <Badge tone="warning" title={`Needs version ${older} of the provider`}>
          v{older}
        </Badge>
      )}
    </div>
  );
}
