// A move or a rename writes two stacks, and no backend writes two at once. So it marks the source, writes the target
// with the same mark, takes from the source, and clears the marks. The objects are in at least one stack throughout,
// and a marked stack refuses every other change, so that neither side deletes what the other still records.
import { CairnError } from "../model/errors.ts";
import { shellWord } from "../os/shell-word.ts";
import type { StackContext } from "./context.ts";
import type { SnapshotHeader } from "./snapshot.ts";

/** On each version that a `state move` or a `stack rename` makes. Stacks are named `PROJECT/STACK`. */
export interface Transfer {
  id: string;
  from: string;
  to: string;
  /** What `state move` was given. A rename has none. */
  addresses?: string[];
  /** The target's backend, if it is not the source's. */
  backend?: string;
  /** Whether this stack's part is over. */
  done: boolean;
}

export function fullName({ project, stack }: Pick<StackContext, "project" | "stack">): string {
  return `${project}/${stack}`;
}

export function unfinishedTransfer(header: SnapshotHeader | undefined): Transfer | undefined {
  const transfer = header?.history[0].transfer;
  return transfer?.done ? undefined : transfer;
}

/** @throws `transfer_unfinished` */
export function refuseUnfinished(transfer: Transfer | undefined): void {
  if (!transfer) return;
  const { from, to, addresses, backend } = transfer;
  const [project, stack] = from.split("/");
  const words = addresses && [...addresses, "--to", to, ...(backend ? ["--to-backend", backend] : [])];
  const quoted = words?.map(shellWord);
  throw new CairnError({
    code: "transfer_unfinished",
    message: `${addresses ? "a move" : "a rename"} from ${from} to ${to} was interrupted, and neither stack can change until it is finished`,
    hint: quoted
      ? `In the project ${project}, run \`cairn state move ${quoted.join(" ")} -s ${stack}\` again.`
      : `Run \`cairn stack rename ${to} --from ${from}\`.`,
  });
}
