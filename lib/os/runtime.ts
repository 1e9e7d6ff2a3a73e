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
