import { Tooltip } from "@base-ui/react/tooltip";
import type { ReactNode } from "react";
import { Placeholder } from "../ui/Placeholder";

export function App(): ReactNode {
  return (
    <Tooltip.Provider delay={500}>
      <Placeholder title="Groundplan" />
    </Tooltip.Provider>
  );
}
