import type { Stats } from "node:fs";
import type { PropertyMap } from "../model/value.ts";
import { knownText, secretLike } from "./inputs.ts";

/** The `mode` input as permission bits. Undefined if the program leaves the mode alone. */
export function wantedMode(inputs: PropertyMap): number | undefined {
  const mode = knownText(inputs, "mode");
  return mode === undefined ? undefined : Number.parseInt(mode, 8);
}

export function modeOf(entry: Stats): number {
  return entry.mode & 0o7777;
}

/** The inputs with the mode that is on disk, where they manage the mode and it has changed. */
export function withActualMode(inputs: PropertyMap, entry: Stats): PropertyMap {
  if (inputs.mode === undefined || wantedMode(inputs) === modeOf(entry)) return inputs;
  return { ...inputs, mode: secretLike(inputs.mode, modeOf(entry).toString(8).padStart(4, "0")) };
}

/** The inputs to start an import from. The mode is left out only where the program's own inputs leave it out. */
export function importedInputs(path: string, hints: PropertyMap): PropertyMap {
  if (hints.path !== undefined && (hints.mode ?? null) === null) return { path };
  return { path, mode: knownText(hints, "mode") ?? "" };
}
