// The worker: answers each call to the service, in order.
import { ready } from "../../src/index.js";
import { service, type Reply, type Service } from "./service.js";

onmessage = async ({ data }: MessageEvent<{ name: keyof Service; values: never[] }>) => {
  try {
    await ready();
    const value = (service[data.name] as (...values: never[]) => unknown)(...data.values);
    const parts = [value].concat(Object.values(value ?? {}));
    const transfer = parts.filter((part) => part instanceof ImageBitmap);
    postMessage({ value } satisfies Reply, { transfer });
  } catch (error) {
    postMessage({
      failure: error instanceof Error ? error.message : String(error),
    } satisfies Reply);
  }
};
