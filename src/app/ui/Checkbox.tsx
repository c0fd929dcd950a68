import { Checkbox as BaseCheckbox } from "@base-ui/react/checkbox";
import { Switch as BaseSwitch } from "@base-ui/react/switch";
import { Check } from "lucide-react";
import type { AriaAttributes, ReactNode } from "react";
import styles from "./Checkbox.module.css";

interface ToggleProps extends AriaAttributes {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly disabled?: boolean | undefined;
  /** The visible label. Without one, give `aria-label`. */
  readonly children?: ReactNode;
}

export function Checkbox({ onChange, children, ...rest }: ToggleProps): ReactNode {
  return (
    <label className={styles.row}>
      <BaseCheckbox.Root className={styles.box} onCheckedChange={(checked) => onChange(checked)} {...rest}>
        <BaseCheckbox.Indicator>
          <Check size={12} />
        </BaseCheckbox.Indicator>
      </BaseCheckbox.Root>
      {children}
    </label>
  );
}

export function Switch({ onChange, children, ...rest }: ToggleProps): ReactNode {
  return (
    <label className={styles.row}>
      <BaseSwitch.Root className={styles.track} onCheckedChange={(checked) => onChange(checked)} {...rest}>
        <BaseSwitch.Thumb className={styles.thumb} />
      </BaseSwitch.Root>
      {children}
    </label>
  );
}
