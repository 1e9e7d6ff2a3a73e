import { KnownSecrets } from "../../lib/model/known-secrets.ts";
import { renameStack } from "../../lib/operations/stack-rename.ts";
import { moveToStack } from "../../lib/operations/state-move.ts";

/** What an operation takes, for the stack `old` of the project in `dir`. */
export const common = (options) => ({
  stack: "old",
  lockTimeoutMs: 20_000,
  emit() {},
  stop: new AbortController().signal,
  secrets: new KnownSecrets(),
  ...options,
});

export const TRANSFERS = {
  move: (options) => moveToStack(options, { addresses: ["r2"], to: "new", confirm: async () => {} }),
  rename: (options) => renameStack(options, "new"),
};
