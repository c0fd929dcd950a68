import clsx from "clsx";
import { Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import styles from "./input.module.css";

interface TextProps {
  readonly mono?: boolean | undefined;
  readonly invalid?: boolean | undefined;
}

export function TextInput({
  mono,
  invalid,
  className,
  ...rest
}: TextProps & ComponentProps<"input">): ReactNode {
  return (
    <input
      autoComplete="off"
      spellCheck={false}
      aria-invalid={invalid}
      className={clsx(styles.input, mono && styles.mono, className)}
      {...rest}
    />
  );
}

/** Grows with its text. */
export function TextArea({
  mono,
  invalid,
  className,
  ...rest
}: TextProps & ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      spellCheck={false}
      aria-invalid={invalid}
      className={clsx(styles.area, mono && styles.mono, className)}
      {...rest}
    />
  );
}

interface SearchInputProps extends ComponentProps<"input"> {
  /** The accessible name, and the placeholder unless one is given. */
  readonly label: string;
  readonly trailing?: ReactNode;
}

export function SearchInput({ label, trailing, className, ...rest }: SearchInputProps): ReactNode {
  return (
    <div className={clsx(styles.frame, className)}>
      <Search size={14} className={styles.leading} />
      <TextInput
        type="search"
        aria-label={label}
        placeholder={label}
        className={clsx(styles.afterLeading, trailing !== undefined && styles.beforeTrailing)}
        {...rest}
      />
      {trailing !== undefined && <span className={styles.trailing}>{trailing}</span>}
    </div>
  );
}
