import type { ReactNode } from "react";
import { layoutProblemText } from "../../io/layout-file";
import { LAYOUT_FILE } from "../../terraform/file-kinds";
import { joinPath } from "../../terraform/paths";
import { useStore } from "../state/store";
import { ModuleBanners } from "../files/ModuleBanners";
import { ServedModulesBanner } from "../modules/ServedModulesBanner";
import { reportFailure } from "../ui/notices";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";
import { downloadFilesAction } from "../storage/actions";
import { FolderBanners } from "./FolderBanners";
import { ProviderSchemaBanner } from "./ProviderSchemaBanner";
import { isFolderRecord } from "../storage/browser/project-list";
import { openServedFolder, replaceLayout } from "../storage/session";
import { useStorage } from "../storage/state/status";

const STORE_FAILURES = new Map([
  ["full", "The browser's storage is full"],
  ["unavailable", "The browser's storage is unavailable"],
  ["outdated", "Another tab holds unsaved edits to this folder"],
]);

const RECORD_PROBLEMS = {
  damaged: "what the browser has stored is damaged",
  newer: "a newer version of Groundplan saved it",
};

function NotStoredBanner(): ReactNode {
  const cause = useStorage((state) => STORE_FAILURES.get(state.storeStatus));
  const isFolder = useStorage((state) => state.folder !== undefined);
  if (!cause) return null;
  const download = (
    <Button size="sm" onClick={downloadFilesAction.run}>
      {downloadFilesAction.title}
    </Button>
  );
  return (
    <Banner flush tone={isFolder ? "warning" : "danger"} actions={download}>
      {cause}, so{" "}
      {isFolder
        ? "edits in this tab won't survive a reload until you save them."
        : "your changes are not saved, and are lost when this tab closes."}
    </Banner>
  );
}

function BadRecordBanner(): ReactNode {
  const record = useStorage((state) => state.badRecord);
  if (!record) return null;
  const { id, name, problem } = record;
  const download = (): void =>
    void import("../storage/recovery-downloads")
      .then((downloads) => downloads.downloadRecord(id, name))
      .catch(reportFailure);
  const actions = (
    <>
      <Button size="sm" onClick={download}>
        Download it
      </Button>
      <Button size="sm" variant="ghost" onClick={() => useStorage.setState({ badRecord: undefined })}>
        Dismiss
      </Button>
    </>
  );
  return (
    <Banner flush tone="danger" actions={actions}>
      {isFolderRecord(id) ? `The unsaved edits to “${name}”` : `“${name}”`} can't be opened:{" "}
      {RECORD_PROBLEMS[problem]}. Nothing stored has been changed.
    </Banner>
  );
}

function ServedFailureBanner(): ReactNode {
  const failure = useStorage((state) => state.servedFailure);
  if (!failure) return null;
  const retry = (
    <Button size="sm" onClick={() => void openServedFolder()}>
      Try again
    </Button>
  );
  return (
    <Banner flush tone="danger" actions={retry}>
      The folder could not be opened. {failure}
    </Banner>
  );
}

function LayoutProblemBanner(): ReactNode {
  const path = useStore((state) => joinPath(state.module.dir, LAYOUT_FILE));
  const problem = useStorage((state) => state.layoutProblems.get(path));
  if (!problem) return null;
  const replace = (
    <Button size="sm" onClick={() => replaceLayout(path)}>
      Replace it
    </Button>
  );
  return (
    <Banner flush tone="warning" actions={replace}>
      {layoutProblemText(path, problem)} Changes to them are not saved until you replace it.
    </Banner>
  );
}

export function StorageBanners(): ReactNode {
  return (
    <>
      <ServedFailureBanner />
      <BadRecordBanner />
      <NotStoredBanner />
      <FolderBanners />
      <LayoutProblemBanner />
      <ModuleBanners />
      <ServedModulesBanner />
      <ProviderSchemaBanner />
    </>
  );
}
