// A worker gets the compiled modules first, and then one request at a time.
import type { Modules, Request } from "../protocol.ts";
import { library } from "./library.ts";

let ready: ReturnType<typeof library>;

onmessage = ({ data }: MessageEvent<Modules | Request>) => {
  if ("ask" in data) {
    ready.then((work) => work(data)).catch((error) => postMessage({ crash: String(error) }));
  } else {
    ready = library(data, (message) => postMessage(message));
  }
};
