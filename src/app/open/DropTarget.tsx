import clsx from "clsx";
import { FolderDown } from "lucide-react";
import { type ReactNode, useLayoutEffect, useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { addZipTo, callUnder } from "../modules/zip-target";
import { browserSession } from "../storage/session";
import { Spinner } from "../ui/Spinner";
import styles from "./DropTarget.module.css";
import { openItems, useOpening } from "./opening";

function holdsFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

/** A drop's items are gone once its event has been handled, so they are taken at once. */
function itemsOf(event: DragEvent): (FileSystemEntry | File)[] {
  return [...(event.dataTransfer?.items ?? [])].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
  });
}

/** Lets files, folders and zips be dropped anywhere on the page. */
export function DropTarget(): ReactNode {
  // Each element that the pointer crosses sends an enter and a leave.
  const [depth, setDepth] = useState(0);
  const [call, setCall] = useState<string>();
  const isOpening = useOpening((state) => state.isOpening);
  // Not `useEffect`, which would leave a moment in which the page shows and the browser takes a drop itself.
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle?: (event: DragEvent) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!holdsFiles(event)) return;
        // Before the code editor, which would paste the file's name.
        event.stopPropagation();
        event.preventDefault();
        handle?.(event);
      };
      window.addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    on("dragover", (event) => setCall(browserSession() && callUnder(event)?.address));
    // A drop is lost if its element is replaced under the pointer, so the cover becomes that element at once.
    on("dragenter", () => flushSync(() => setDepth((count) => count + 1)));
    on("dragleave", () => setDepth((count) => Math.max(0, count - 1)));
    on("drop", (event) => {
      setDepth(0);
      const [items, target] = [itemsOf(event), callUnder(event)];
      const [zip] = items.length === 1 ? items : [];
      if (target && zip instanceof File && /\.zip$/i.test(zip.name)) void addZipTo(target, zip);
      else openItems(items);
    });
    // An element that is removed under the pointer sends no leave. The pointer moves only once the drag is over.
    window.addEventListener("pointermove", () => setDepth(0), { signal: listening.signal });
    return () => listening.abort();
  }, []);

  if (depth === 0 && !isOpening) return null;
  // In the body, so that it also lies over dialogs.
  return createPortal(
    <div className={clsx(styles.cover, depth === 0 && styles.opening)}>
      <div className={styles.card}>
        {isOpening ? (
          <Spinner label="Opening…" />
        ) : (
          <>
            <FolderDown size={22} />
            {call
              ? `Drop a zip here to use it as the module for ${call}`
              : "Drop a folder, Terraform files, a zip, a plan, a state or a provider schema"}
          </>
        )}
      </div>
    </div>,
    document.body,
  );
}
