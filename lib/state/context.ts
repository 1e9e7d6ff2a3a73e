import type { Delivery } from "../model/audit.ts";
import type { KeyringOptions } from "../secrets/keyring.ts";
import type { WrappedKey } from "../secrets/wrapped-key.ts";
import type { Backend, StackStore } from "./store.ts";

/** One stack, and all that reading or writing it needs of the run around it. */
export interface StackContext {
  project: string;
  stack: string;
  backend: Backend;
  store: StackStore;
  /** Its `home` also holds this machine's notes on the stacks that it has written. */
  keys: KeyringOptions;
  /** What the project file says is to be encrypted, if it says. */
  encrypt?: "all" | "secrets" | undefined;
  /** The key in the stack's config file, which a stack that has none takes when `encrypt: all` needs one. */
  configKey?: () => WrappedKey | undefined;
  /** The directory whose project file names this project. */
  directory?: string;
  /** Where a rescue file may go, in order of preference. */
  rescueDirs: string[];
  /** How many versions the history keeps. */
  retention: number;
  /** The bundle that is running, if one is. */
  delivery?: Delivery;
  lockTimeoutMs: number;
  /** Ends the wait for a lock. */
  stop: AbortSignal;
  warn: (message: string) => void;
}
