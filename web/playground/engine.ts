import type { Reply, Service } from "./worker/service.js";

/** The bundled text of worker/main.ts. From a blob it also starts under file://, and offline. */
declare const WORKER_SOURCE: string;
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** What the calls to an engine are rejected with once it has been stopped. */
export class Stopped extends Error {}

interface Call {
  resolve(value: never): void;
  reject(error: Error): void;
  start: number;
}

/** Carom in a worker, so that no scene can hold the page up, and any can be stopped in mid-step. */
export class Engine {
  #worker: Worker | undefined;
  /** Those that are unanswered, oldest first. The worker answers in order. */
  #calls: Call[] = [];

  /** For how many seconds the worker has owed an answer, or 0. */
  get delay(): number {
    const oldest = this.#calls.at(0);
    return oldest ? (performance.now() - oldest.start) / 1000 : 0;
  }

  get busy(): boolean {
    return this.#calls.length > 0;
  }

  call<Name extends keyof Service>(
    name: Name,
    ...values: Parameters<Service[Name]>
  ): Promise<ReturnType<Service[Name]>> {
    (this.#worker ??= this.#start()).postMessage({ name, values });
    return new Promise((resolve, reject) => {
      this.#calls.push({ resolve, reject, start: performance.now() });
    });
  }

  /** The next call starts a new worker. */
  stop(reason: Error = new Stopped()): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#calls.splice(0)) call.reject(reason);
  }

  #start(): Worker {
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("failure" in data) this.stop(new Error(data.failure));
      else this.#calls.shift()?.resolve(data.value as never);
    };
    worker.onerror = (event) => {
      this.stop(new Error(event.message || "the engine could not start"));
    };
    return worker;
  }
}
