import type { ReactElement } from "react";
import { iconOf } from "../../cloud/icon";
import type { BlockKind } from "../../terraform/types";
import { iconUrl } from "./icon-files";

interface IconProps {
  readonly size?: number;
}

/** An icon by the name that `iconOf` gives. It is decoration: the text beside it names the block. */
export function NamedIcon({ icon, size = 20 }: IconProps & { readonly icon: string }): ReactElement {
  const style = { flex: "none", borderRadius: size / 6 };
  return <img src={iconUrl(icon)} alt="" width={size} height={size} draggable={false} style={style} />;
}

export function BlockIcon(
  props: IconProps & { readonly kind: BlockKind; readonly type: string },
): ReactElement {
  return <NamedIcon icon={iconOf(props.kind, props.type)} size={props.size} />;
}
