import { CairnError } from "../model/errors.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import { readConfigFile } from "../project/config-file.ts";
import { openBackend } from "../state/backends.ts";
import type { StackContext } from "../state/context.ts";
import { joinState, newUrns, type Split, splitState } from "../state/move-resources.ts";
import { lockStack, openWriter, type WritableStack } from "../state/open-stack.ts";
import { encodeBody } from "../state/snapshot.ts";
import { fullName, refuseUnfinished, type Transfer, unfinishedTransfer } from "../state/transfer.ts";
import { learnSecrets } from "./session.ts";
import { checkNewStack, parseStackName } from "./stack-names.ts";
import { type CommonOptions, openWorkspace, requireStack, stackContext, type Workspace } from "./workspace.ts";

const MOST_WARNINGS = 10;

export interface MoveRequest {
  addresses: string[];
  /** `STACK` or `PROJECT/STACK`. */
  to: string;
  toBackend?: string;
  force?: boolean;
  /** Sees what would move, under both locks, and throws to leave both stacks as they are. */
  confirm(urns: Urn[]): Promise<void>;
}

export interface Moved {
  from: string;
  to: string;
  /** Empty if an earlier run had taken them out of the source already. */
  moved: { urn: Urn; movedFrom: Urn }[];
}

/**
 * Moves resources, with their children and providers, to another stack. `state/transfer.ts` has the order of writes.
 * @throws `invalid_move`, `no_stack`, `urn_taken`, `provider_mismatch`, `transfer_unfinished`
 */
export async function moveToStack(options: CommonOptions, request: MoveRequest): Promise<Moved> {
  await using workspace = await openWorkspace(options, { anyStack: true });
  const { addresses, toBackend } = request;
  await using other = toBackend ? await openBackend(toBackend, workspace.project.root, process.env) : undefined;
  const source = stackContext(workspace);
  const target = targetContext(stackContext(workspace, { ...parseStackName(workspace, request.to), backend: other }));
  const names = { from: fullName(source), to: fullName(target) };
  if (names.from === names.to) {
    const hint = "`cairn state mv` renames a resource, and `cairn stack copy` takes a stack to another backend.";
    throw new CairnError({ code: "invalid_move", message: `the resources are in ${names.to} already`, hint });
  }
  const isThisMove = (transfer: Transfer | undefined): transfer is Transfer =>
    transfer?.from === names.from &&
    transfer.to === names.to &&
    transfer.backend === other?.label &&
    sameItems(transfer.addresses ?? [], addresses);

  await using sourceLock = await lockStack(source, "state move");
  await using targetLock = await lockStack(target, "state move");
  const from = (await openWriter(source, sourceLock, { inTransfer: true })).writer;
  const arrival = await openWriter(target, targetLock, { inTransfer: true });
  const to = arrival.writer;
  const [begun, arrived] = [unfinishedTransfer(from.header), unfinishedTransfer(to.header)];
  if (!isThisMove(begun)) refuseUnfinished(begun);
  if (!isThisMove(arrived)) refuseUnfinished(arrived);
  for (const { state } of [from, to]) learnSecrets(options.secrets, state);
  const transfer = begun ??
    arrived ?? { id: crypto.randomUUID(), ...names, addresses, backend: other?.label, done: false };
  const marked = { always: true, transfer };
  const done = { always: true, transfer: { ...transfer, done: true } };
  if (!begun && (arrived || isThisMove(from.header?.history[0].transfer))) {
    if (arrived) await to.commit(to.state, done);
    return { ...names, moved: [] };
  }

  if (!from.header) await requireStack(workspace);
  const split = splitState(from.state, addresses);
  if (!arrived) {
    // The target was free to change after a kill that left only the source marked. Then the move is called off.
    const joined = await prepareTarget(workspace, target, arrival, split, request).catch(async (error: unknown) => {
      if (begun) await from.commit(from.state, { always: true, transfer: null });
      throw error;
    });
    if (!begun) {
      await request.confirm([...split.moved]);
      await from.commit(from.state, marked);
    }
    await to.commit(joined, marked);
  }
  await from.commit(split.staying, done);
  await to.commit(to.state, done);
  warnOfCuts(source, split);
  const urns = newUrns(split, target);
  return { ...names, moved: [...split.moved].map((old) => ({ urn: urns.get(old) ?? old, movedFrom: old })) };
}

/** The target's next state, once all that could refuse it has passed. */
async function prepareTarget(
  workspace: Workspace,
  target: StackContext,
  { writer, keyring }: WritableStack,
  split: Split,
  { force = false }: MoveRequest,
): Promise<Split["staying"]> {
  const { stack, backend } = target;
  if (target.project === workspace.project.name && !writer.header) {
    await requireStack({ ...workspace, stack, backend });
    await checkNewStack({ ...workspace, stack, backend });
  } else if (!writer.header) {
    throw new CairnError({
      code: "no_stack",
      message: `there is no stack ${fullName(target)} in ${backend.label}`,
      hint: `Run \`cairn stack new ${stack}\` in that project. If its state is kept elsewhere, say where with --to-backend.`,
    });
  }
  const joined = joinState(writer.state, split, target, force);
  if (target.project === workspace.project.name && !keyring.wrapped)
    await keyring.adopt(readConfigFile(workspace.project, stack).key).unlock();
  // This fails now, and not between two writes, if a secret arrives and the target can have no key.
  encodeBody(split.leaving, keyring);
  return joined;
}

/** The two stacks may have different passphrases. */
function targetContext(context: StackContext): StackContext {
  const {
    CAIRN_TO_PASSPHRASE: passphrase,
    CAIRN_PASSPHRASE_FILE: _file,
    CAIRN_PASSPHRASE_COMMAND: _command,
    ...rest
  } = context.keys.env;
  return passphrase
    ? { ...context, keys: { ...context.keys, env: { ...rest, CAIRN_PASSPHRASE: passphrase } } }
    : context;
}

function sameItems(a: string[], b: string[]): boolean {
  return new Set(a).symmetricDifference(new Set(b)).size === 0;
}

function warnOfCuts({ warn }: StackContext, { cut }: Split): void {
  for (const { urn, on } of cut.slice(0, MOST_WARNINGS))
    warn(
      `${describeUrn(urn)} depends on ${describeUrn(on)}, which is now in another stack: Cairn no longer orders the two`,
    );
  if (cut.length > MOST_WARNINGS) warn(`the same holds for ${cut.length - MOST_WARNINGS} more resources`);
}
