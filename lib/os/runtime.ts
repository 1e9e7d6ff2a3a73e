/** The part of Deno's own API that Cairn uses. */
export interface DenoApi {
  stdout: DenoWriter;
  stderr: DenoWriter;
  openSync(path: string, options: Record<string, boolean | number>): DenoFile;
  dlopen(
    path: string,
    symbols: Record<string, { parameters: string[]; result: string }>,
  ): { symbols: Record<string, (...args: unknown[]) => number> };
}

interface DenoWriter {
  write(bytes: Uint8Array): Promise<number>;
}

interface DenoFile {
  read(buffer: Uint8Array): Promise<number | null>;
  tryLockSync(exclusive: boolean): boolean;
  close(): void;
}

/** Deno's API, or undefined under Bun. */
export const deno: DenoApi | undefined = (globalThis as { Deno?: DenoApi }).Deno;

/** What runs this process: the compiled executable, or Bun or Deno on the sources. */
export const runtime: "executable" | "bun" | "deno" = deno
  ? "deno"
  : Bun.main.startsWith("/$bunfs/")
    ? "executable"
    : "bun";

// These two use Bun's own API, since loading `node:fs` takes half as long again as all of `cairn --version`.

/** Whether this is Linux with no /proc. */
export function lacksProc(): boolean {
  if (process.platform !== "linux") return false;
  return deno
    ? !process.getBuiltinModule("node:fs").existsSync("/proc/self/exe")
    : Bun.file("/proc/self/exe").size === 0;
}

export async function executableEndsWith(bytes: Buffer): Promise<boolean> {
  if (runtime !== "executable") return false;
  const file = Bun.file(process.execPath);
  return bytes.equals(await file.slice(file.size - bytes.length).bytes());
}
