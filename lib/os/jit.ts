// main.ts loads this before all else, so like `start-up.ts` it imports nothing.

/**
 * The engine's time is spread over so much code that compiling it for the last optimizing tier costs more than it
 * saves, and takes a core from the providers. It also keeps most of what it allocates, so early collections free little.
 */
const SETTINGS = { BUN_JSC_useFTLJIT: "no", BUN_JSC_largeHeapSize: "33554432" };
/** The standard streams, the two of the runtime's event loop, and the one that lists them. */
const OWN_DESCRIPTORS = 6;
/** About as long as a plan of a small stack takes. */
const START_UP_MS = 100;

/**
 * Starts this process over with the runtime's settings for the engine, since the runtime reads them only as it starts.
 * A user's own setting is left alone, and no child inherits Cairn's.
 */
export function tuneForEngine(args: string[]): void {
  const names = Object.keys(SETTINGS) as (keyof typeof SETTINGS)[];
  if (names.every((name) => process.env[name] === SETTINGS[name])) for (const name of names) delete process.env[name];
  else if (names.every((name) => process.env[name] === undefined) && canStartOver())
    process.execve?.(process.execPath, [process.argv0, ...args], { ...process.env, ...SETTINGS });
}

/** The executable starts slow to compile (scripts/compile.ts), since most of a start runs once. This ends that. */
export function compileAfterStartUp(): void {
  if (typeof Bun !== "undefined") setTimeout(() => Bun.unsafe.setJITPolicy(1), START_UP_MS).unref();
}

/** Starting over would close any other descriptor that the caller passed, such as a lock or `--events /dev/fd/3`. */
function canStartOver(): boolean {
  if (typeof Bun === "undefined" || !Bun.main.startsWith("/$bunfs/")) return false;
  try {
    // Loading `node:fs` for this would double the cost of starting over.
    return [...new Bun.Glob("*").scanSync({ cwd: "/proc/self/fd", onlyFiles: false })].length === OWN_DESCRIPTORS;
  } catch {
    return false;
  }
}
