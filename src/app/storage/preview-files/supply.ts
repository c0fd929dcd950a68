import { usePreviewSettings } from "../../state/preview-settings";
import { rootDirOf, useStore } from "../../state/store";
import { ServedFiles } from "./served-files";
import { storedFiles } from "./stored-files";
import { fetchFiles } from "../server/modules-client";
import { type StorageStatus, useStorage } from "../state/status";

let served: ServedFiles | undefined;

function supplyFromServer(root: string): void {
  const supply = (): void => {
    if (files === served)
      usePreviewSettings.setState({ files: { root, read: files.read, list: files.list } });
  };
  const files: ServedFiles = new ServedFiles({
    fetch(queries) {
      const unsaved = useStorage.getState().folder?.unsaved ?? [];
      return fetchFiles({ dir: rootDirOf(useStore.getState()), unsaved, queries });
    },
    configuration: () => useStore.getState().module,
    onChange: supply,
  });
  served = files;
  supply();
}

/** Keeps the preview supplied with the files that `file` and its relatives read, from wherever the project is. */
export function supplyPreviewFiles(): void {
  const follow = ({ id, folder, servedRoot, assets }: StorageStatus, before?: StorageStatus): void => {
    if (folder && servedRoot !== undefined) {
      if (!served || id !== before?.id) supplyFromServer(servedRoot.replaceAll("\\", "/"));
      else if (folder.revision !== before?.folder?.revision) served.refresh();
    } else if (served || assets !== before?.assets) {
      served = undefined;
      usePreviewSettings.setState({
        files: storedFiles(assets, () => useStore.getState().project.files.keys()),
      });
    }
  };
  follow(useStorage.getState());
  useStorage.subscribe(follow);
}
