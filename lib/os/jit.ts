// main.ts loads this before all else, so like `start-up.ts` it imports nothing.

const SETTING = "BUN_JSC_useFTLJIT";
/** One of several spellings of false, by which Cairn knows its own setting from a user's. */
const OFF = "no";
/** The standard streams, the two of the runtime's event loop, and the one that lists them. */
const OWN_DESCRIPTORS = 6;

/**
 * Starts this process over without the runtime's last optimizing tier. The engine's time is spread over so much code
 * that compiling it for that tier costs more than it saves, and takes a core from the providers. The runtime reads
 * the setting only as it starts. No child inherits it.
 */
export function dropTopJitTier(args: string[]): void {
  if (process.env[SETTING] === OFF) delete process.env[SETTING];
  else if (process.env[SETTING] === undefined && canStartOver())
    process.execve?.(process.execPath, [process.argv0, ...args], { ...process.env, [SETTING]: OFF });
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
