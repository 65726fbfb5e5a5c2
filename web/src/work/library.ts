// The library's module, with the three functions that it imports.
import type { Message, Modules, Request } from "../protocol.ts";
import { highsFrom } from "./highs.ts";

/** Gives a function that works on a request until it has told its answer, and its news before that. */
export async function library(modules: Modules, tell: (message: Message) => void) {
  const highs = await highsFrom(modules.highs);
  const decoder = new TextDecoder();
  const encoder = new TextEncoder();
  let request: Request | null = null;
  let reply = new Uint8Array();
  let panic: string | null = null;

  const host = {
    milliseconds: () => performance.now(),
    // Addresses arrive as signed numbers.
    receive: (start: number) => new Uint8Array(memory.buffer).set(reply, start >>> 0),
    send(start: number, length: number) {
      const message = JSON.parse(
        decoder.decode(new Uint8Array(memory.buffer, start >>> 0, length)),
      );
      let answer: unknown = null;
      if (message.request) answer = request;
      else if (message.solve) answer = highs.solve(message.solve);
      else if (message.panic) panic = message.panic;
      else tell(message);
      reply = encoder.encode(JSON.stringify(answer));
      return reply.length;
    },
  };
  const { exports } = await WebAssembly.instantiate(modules.bezzel, { host });
  const { memory, answer } = exports as { memory: WebAssembly.Memory; answer: () => void };

  return (next: Request) => {
    request = next;
    try {
      answer();
    } catch (error) {
      tell({ crash: panic ?? String(error) });
    }
  };
}
