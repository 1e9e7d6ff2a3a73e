import { readSync } from "node:fs";
import { codeOf } from "../model/errors.ts";
import { clearLeftovers } from "./leftovers.ts";

/** Follows the engine's list of leftovers (lines of `+` or `-` and JSON), and clears them when the engine is gone. */
export function main(): void {
  const watched = new Set<string>();
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(65536);
  let rest = "";
  for (let count = readInput(buffer); count > 0; count = readInput(buffer)) {
    const lines = (rest + decoder.decode(buffer.subarray(0, count), { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) watched[line.startsWith("+") ? "add" : "delete"](line.slice(1));
  }
  clearLeftovers([...watched].map((json) => JSON.parse(json)));
}

function readInput(buffer: Uint8Array): number {
  for (;;) {
    try {
      return readSync(0, buffer);
    } catch (error) {
      // Only the end of the input means that the engine is gone.
      if (codeOf(error) !== "EAGAIN" && codeOf(error) !== "EINTR") return 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}
