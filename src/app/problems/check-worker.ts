/** The life of the worker in which the checks run. The first paint needs none of this. */
import { CheckClient, type CheckInputs, type CheckOutcome } from "./check-client";
import type { CheckReply, CheckRequest, WorkerMessage } from "./protocol";

interface Connection {
  readonly worker: Worker;
  readonly client: CheckClient;
}

let connection: Connection | undefined;
let queue: Promise<unknown> = Promise.resolve();

function connect(): Connection {
  const worker = new Worker(new URL("./checks.worker.ts", import.meta.url), { type: "module" });
  let receive: ((message: WorkerMessage) => void) | undefined;
  const fail = (failure: string): void => {
    disconnect(worker);
    receive?.({ failure });
  };
  worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => receive?.(data);
  worker.onmessageerror = () => fail("Their result couldn't be read.");
  // A script that didn't load gives an event with no message.
  worker.onerror = ({ message }) => fail(message || "Their code didn't load.");
  const send = (request: CheckRequest): Promise<CheckReply> =>
    new Promise((resolve, reject) => {
      receive = (message) => ("failure" in message ? reject(new Error(message.failure)) : resolve(message));
      worker.postMessage(request);
    });
  return { worker, client: new CheckClient(send) };
}

function disconnect(worker: Worker): void {
  worker.terminate();
  if (connection?.worker === worker) connection = undefined;
}

export function startWorker(): Connection {
  return (connection ??= connect());
}

/** Checks wait their turn. After one that fails, the next gets a new worker. */
export function checkInWorker(inputs: CheckInputs): Promise<CheckOutcome> {
  const result = queue.then(async () => {
    const { worker, client } = startWorker();
    try {
      return await client.check(inputs);
    } catch (error) {
      disconnect(worker);
      throw error;
    }
  });
  queue = result.catch(() => undefined);
  return result;
}
