import "./ui/base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { listenForKeys } from "./actions/keyboard";
import { followSelection } from "./code/open-file";
import { noticeSharedCode } from "./environments/shared-code";
import { followEnvironments } from "./environments/state";
import { App } from "./shell/App";
import { allActions } from "./shell/all-actions";
import { openDockWithCode } from "./state/panes";
import { prefetchOnFirstUse } from "./shell/prefetch";
import { startChecking } from "./problems/checking";
import { startSchemaLoading } from "./state/schemas";
import { warmUpOpenedModules } from "./state/warm-up";
import { startStorage } from "./storage/session";
import { startPreviewFiles } from "./storage/preview-files/start";

startPreviewFiles();
followEnvironments();
startStorage();
startSchemaLoading();
startChecking();
warmUpOpenedModules();
followSelection();
noticeSharedCode();
openDockWithCode();
listenForKeys(allActions);
prefetchOnFirstUse();

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root element.");

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
