import { delimiter, resolve } from "node:path";
import { isFile, mayExecute } from "./paths.ts";

/** The first program of that name on `PATH` that `accepts` takes. */
export function findOnPath(name: string, accepts: (path: string) => boolean = () => true): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter).filter((directory) => directory !== "");
  return directories
    .map((directory) => resolve(directory, name))
    .find((path) => isFile(path) && mayExecute(path) && accepts(path));
}
