import { Checkbox as Base } from "@base-ui/react/checkbox";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./Checkbox.module.css";

interface CheckboxProps {
  readonly label: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <label className={styles.label}>
      <Base.Root className={styles.box} checked={checked} onCheckedChange={(next) => onChange(next)}>
        {checked && <Check size={12} strokeWidth={3} />}
      </Base.Root>
      {label}
    </label>
  );
}
