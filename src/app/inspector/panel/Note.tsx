import type { ReactNode } from "react";
import { Banner } from "../../ui/Banner";
import { Button } from "../../ui/Button";
import type { Tone } from "../../ui/tone";
import styles from "./Panel.module.css";

interface NoteProps {
  readonly tone?: Tone;
  /** Buttons by their titles. They stand under the text, since the panel is narrow. */
  readonly actions?: Readonly<Record<string, () => unknown>> | undefined;
  readonly children: ReactNode;
}

export function Note({ tone, actions, children }: NoteProps): ReactNode {
  return (
    <Banner tone={tone}>
      <p>{children}</p>
      {actions && (
        <div className={styles.buttons}>
          {Object.entries(actions).map(([title, act]) => (
            <Button key={title} size="sm" onClick={() => act()}>
              {title}
            </Button>
          ))}
        </div>
      )}
    </Banner>
  );
}
