/**
 * What main.ts asks before it loads anything else. This file imports nothing and uses Bun's own API, since each module
 * that is loaded here, `node:fs` above all, adds much to the time of `cairn --version`.
 */

/** Whether this is Linux with no /proc. */
export function lacksProc(): boolean {
  if (process.platform !== "linux") return false;
  if (typeof Bun === "undefined") return !process.getBuiltinModule("node:fs").existsSync("/proc/self/exe");
  return Bun.file("/proc/self/exe").size === 0;
}

/** False if the executable surely has nothing appended: a bundle ends with a line break. */
export async function mayBeBundle(): Promise<boolean> {
  if (typeof Bun === "undefined") return false;
  const file = Bun.file(process.execPath);
  return (await file.slice(file.size - 1).text()) === "\n";
}
