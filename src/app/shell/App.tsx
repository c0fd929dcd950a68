import { Tooltip } from "@base-ui/react/tooltip";
import { QueryClientProvider } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ArrowQuestions } from "../intents/ArrowQuestions";
import { RefactorRoot } from "../refactor/RefactorRoot";
import { SchemasRoot } from "../schemas/SchemasRoot";
import { queryClient } from "../state/schemas";
import { StorageRoot } from "../project/StorageRoot";
import { PaneBoundary } from "./PaneBoundary";
import { DocumentRoot } from "../documents/DocumentRoot";
import { Overlays } from "./Overlays";
import { Workbench } from "./Workbench";

export function App(): ReactNode {
  return (
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delay={500}>
        <PaneBoundary name="Groundplan">
          <Workbench />
          <Overlays />
          <ArrowQuestions />
          <DocumentRoot />
          <StorageRoot />
          <SchemasRoot />
          <RefactorRoot />
        </PaneBoundary>
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
