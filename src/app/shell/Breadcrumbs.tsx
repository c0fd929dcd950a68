import { ChevronRight } from "lucide-react";
import { Fragment, lazy, type ReactNode, Suspense } from "react";
import { baseName } from "../../terraform/paths";
import { leaveModule } from "../state/navigation";
import { isReadOnly, useStore } from "../state/store";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import styles from "./TopBar.module.css";

const CrumbInstance = lazy(async () => ({
  default: (await import("../environments/InstancePicker")).CrumbInstance,
}));

/** The module calls that led to the open module. */
export function Breadcrumbs(): ReactNode {
  const trail = useStore((state) => state.trail);
  const readOnly = useStore(isReadOnly);
  const names = [baseName(trail[0]?.dir ?? "") || "root", ...trail.map(({ call }) => call)];
  return (
    <>
      {trail.length > 0 && (
        <nav aria-label="Breadcrumbs" className={styles.crumbs}>
          {names.map((name, depth) => (
            <Fragment key={depth}>
              <ChevronRight size={14} />
              <Button
                variant="ghost"
                className={styles.crumb}
                aria-current={depth === trail.length ? "location" : undefined}
                onClick={() => leaveModule(depth)}
              >
                {name}
              </Button>
              <Suspense>{depth > 0 && <CrumbInstance depth={depth - 1} />}</Suspense>
            </Fragment>
          ))}
        </nav>
      )}
      {readOnly && <Badge>Read-only</Badge>}
    </>
  );
}
