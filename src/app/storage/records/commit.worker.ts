import { commitEdits, type EditsCommit } from "./database";

self.addEventListener("message", ({ data }: MessageEvent<EditsCommit>) => {
  // The page then writes whole entries itself, and so learns what is wrong.
  void commitEdits(data)
    .catch(() => false)
    .then((isStored) => self.postMessage(isStored));
});
