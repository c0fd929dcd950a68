import { messageOf } from "../../io/input-error";
import { Checker } from "./checker";
import type { CheckRequest, WorkerMessage } from "./protocol";

const checker = new Checker();
const reply = (message: WorkerMessage): void => self.postMessage(message);

self.addEventListener("message", ({ data }: MessageEvent<CheckRequest>) => {
  try {
    reply(checker.check(data));
  } catch (error) {
    reply({ failure: messageOf(error) });
  }
});
self.addEventListener("messageerror", () => reply({ failure: "The project couldn't be passed to them." }));
