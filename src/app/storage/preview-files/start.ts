import { useStorage } from "../state/status";

/** Waits for a project that has other files than Terraform's, so that the first load carries none of this. */
export function startPreviewFiles(): void {
  const stop = useStorage.subscribe(({ folder, assets }) => {
    if (!folder && assets.size === 0) return;
    stop();
    // Without it the files' contents stay unknown, which the preview says.
    import("./supply").then(({ supplyPreviewFiles }) => supplyPreviewFiles()).catch(() => undefined);
  });
}
