import { autoLayout } from "../../../diagram/layout/auto-layout";
import type { LayoutRequest } from "../../../diagram/layout/types";
import type { LayoutMessage } from "./layout-scheduler";

const PROGRESS_STEP = 0.05;

function send(message: LayoutMessage): void {
  postMessage(message);
}

addEventListener("message", ({ data }: MessageEvent<LayoutRequest>) => {
  let reported = 0;
  const positions = autoLayout(data, (share) => {
    if (share - reported < PROGRESS_STEP) return;
    reported = share;
    send({ share });
  });
  send({ positions });
});
