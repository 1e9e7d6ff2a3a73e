/** `local-exec`. A resource's provisioners run as its hooks, so they are part of its create or its delete. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Address, type AddressStep, isModuleStep, labelOf, stepsOfName } from "../blocks/address.ts";
import type { Provisioner } from "../blocks/blocks.ts";
import { convert } from "../hcl/convert.ts";
import { evaluate } from "../hcl/evaluate.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, located, placeOf } from "../hcl/source.ts";
import type { Type } from "../hcl/types.ts";
import { CONCEALED, deepMarks, type Marks, unmarkDeep } from "../hcl/value.ts";
import { CairnError, messageOf } from "../model/errors.ts";
import { type Hooks, PROVISIONER_HOOK } from "../model/goal.ts";
import type { Urn } from "../model/urn.ts";
import { capture, NO_PASSPHRASES } from "../os/capture.ts";
import { describeExit } from "../os/describe-exit.ts";
import type { ResourceHookRequest } from "../rpc/messages.ts";
import { fromProperties, markedLike } from "./from-provider.ts";
import type { ModuleInstance } from "./instance.ts";
import type { Linked } from "./link.ts";
import { ANY_KEY, blockPattern } from "./moves.ts";
import { withCalls } from "./provider-functions.ts";
import type { Run } from "./run.ts";
import type { Kind } from "./schemas.ts";
import { toPlain } from "./to-provider.ts";

const OUTPUT_LIMIT = 128 << 20;
const LINES_QUOTED = 20;

const hookName = ({ outside }: Run): string => `${PROVISIONER_HOOK}${outside.prefix}`;

export function hooksFor(run: Run, provisioners: Provisioner[]): Hooks | undefined {
  if (provisioners.length === 0) return undefined;
  const at = (when: string): string[] => (provisioners.some((each) => each.when === when) ? [hookName(run)] : []);
  return { afterCreate: at("create"), beforeDelete: at("destroy") };
}

/** Registers the one hook that serves all the resources under a top module. `bare` makes an instance for `path.*` alone. */
export function serveProvisioners(run: Run, bare: (linked: Linked) => ModuleInstance): Promise<void> {
  const callback = run.store.callbacks.add("hook", async (request: ResourceHookRequest) => {
    const { urn, newOutputs, oldOutputs = {} } = request;
    if (newOutputs) return run.provisioners.get(urn)?.(newOutputs);
    const found = destroyProvisioners(run, request);
    if (!found) return;
    const { linked, kind, provisioners, key } = found;
    const self = markedLike(kind.shape, fromProperties(kind.shape, oldOutputs), oldOutputs, CONCEALED);
    await provision(run, urn, provisioners, "destroy", bare(linked).scope({ results: new Map() }, { key, self }));
  });
  return run.monitor.registerResourceHook({ name: hookName(run), callback });
}

interface Found {
  linked: Linked;
  kind: Kind;
  provisioners: Provisioner[];
  key: AddressStep["key"];
}

/** The provisioners of the object's resource block, or of its `removed` block. Undefined if it has neither. */
function destroyProvisioners(run: Run, { urn, name, type }: ResourceHookRequest): Found | undefined {
  const steps = stepsOfName(name.slice(run.outside.prefix.length)) ?? [];
  const key = steps.at(-1)?.key;
  let linked: Linked | undefined = run.top;
  for (let depth = 0; linked && depth < steps.length; depth++) {
    const rest = steps
      .slice(depth)
      .map((step) => step.name)
      .join(".");
    for (const { resource, kind } of linked.resources.values())
      if (kind.token === type && resource.name === rest)
        return { linked, kind, key, provisioners: resource.provisioners };
    for (const { from, provisioners, range } of linked.tree.module.removals) {
      const last = from.at(-1) as AddressStep;
      if (isModuleStep(last) || from.map(labelOf).join(".") !== rest) continue;
      const kind = run.schemas.kindOfAny(last.name.slice(0, last.name.indexOf(".")), range);
      if (kind?.token === type) return { linked, kind, key, provisioners };
    }
    linked = linked.children.get(steps[depth]?.name ?? "");
  }
  return movedProvisioners(run, urn, steps.at(-1), run.top, []);
}

/** An object may be deleted under the address that a `moved` block takes it from. */
function movedProvisioners(
  run: Run,
  urn: Urn,
  old: AddressStep | undefined,
  linked: Linked,
  at: Address,
): Found | undefined {
  for (const { resource, kind } of linked.resources.values()) {
    const { key: name, range, provisioners } = resource;
    if (!provisioners.some(({ when }) => when === "destroy")) continue;
    if (!new RegExp(blockPattern(run, [...at, { name }], kind.token, range)).test(urn)) continue;
    const move = linked.tree.module.moves.find(({ from, to }) => {
      const last = from.at(-1) as AddressStep;
      return to.at(-1)?.name === name && labelOf(last) === old?.name && last.key === old.key;
    });
    return { linked, kind, provisioners, key: move ? move.to.at(-1)?.key : old?.key };
  }
  for (const [name, child] of linked.children) {
    const found = movedProvisioners(run, urn, old, child, [...at, { name: `module.${name}`, key: ANY_KEY }]);
    if (found) return found;
  }
  return undefined;
}

/** @throws `command_failed`, unless the provisioner says to continue. */
export async function provision(
  run: Run,
  urn: Urn,
  provisioners: Provisioner[],
  when: Provisioner["when"],
  scope: Scope,
): Promise<void> {
  for (const provisioner of provisioners.filter((each) => each.when === when)) {
    const command = await withCalls(() => commandOf(provisioner, scope));
    const at = placeOf(provisioner.range);
    try {
      await execute(run, urn, command);
    } catch (error) {
      if (!provisioner.continues) throw new CairnError({ code: "command_failed", message: messageOf(error), at });
      await run.monitor.log({ severity: "warning", message: messageOf(error), urn, at });
    }
  }
}

interface Command {
  words: string[];
  directory: string;
  environment: Record<string, string>;
  /** Set if an argument is secret, so that all it prints is. */
  hidden: boolean;
}

function commandOf({ attributes, range }: Provisioner, scope: Scope): Command {
  let marks: Marks = 0;
  const read = <T>(name: string, type: Type): T | undefined => {
    const expression = attributes.get(name)?.expression;
    if (!expression) return undefined;
    const value = located(expression.range, `invalid ${name}: `, () => convert(evaluate(expression, scope), type));
    marks |= deepMarks(value);
    return (toPlain(unmarkDeep(value)) ?? undefined) as T | undefined;
  };
  const command = read<string>("command", "string") || fail(range, "the command is empty");
  const interpreter = read<(string | null)[]>("interpreter", ["list", "string"])?.filter((word) => word !== null);
  const environment = Object.entries(read<Record<string, string | null>>("environment", ["map", "string"]) ?? {});
  const directory = read<string>("working_dir", "string") ?? ".";
  // `quiet` hides the command's own text, which is never printed.
  read("quiet", "bool");
  return {
    words: [...(interpreter?.length ? interpreter : ["/bin/sh", "-c"]), command],
    directory,
    environment: Object.fromEntries(environment.flatMap(([name, value]) => (value === null ? [] : [[name, value]]))),
    hidden: marks !== 0,
  };
}

async function execute(
  { store, monitor }: Run,
  urn: Urn,
  { words, directory, environment, hidden }: Command,
): Promise<void> {
  const [command = "", ...args] = words;
  const cwd = resolve(store.options.rootDirectory, directory);
  const scratch = mkdtempSync(join(store.options.syncDir ?? tmpdir(), "exec-"));
  using _ = { [Symbol.dispose]: () => rmSync(scratch, { recursive: true, force: true }) };
  const env = { ...process.env, ...NO_PASSPHRASES, PWD: cwd, ...environment };
  const result = await capture({ command, args, cwd, env, input: "", scratch, limit: OUTPUT_LIMIT }).finished;
  const printed = hidden ? "" : (result.stdout + result.stderr).trimEnd();
  if (result.code === 0 && !result.overflowed) {
    if (printed !== "") await monitor.log({ severity: "info", message: printed, urn });
    return;
  }
  // The engine masks whole secrets, so it gets all of a long text, and the error quotes only a short one.
  const isShort = printed.split("\n").length <= LINES_QUOTED;
  if (!isShort) await monitor.log({ severity: "warning", message: printed, urn });
  const said = hidden
    ? " (what it printed is secret, because an argument is)"
    : isShort && printed
      ? `:\n${printed}`
      : "";
  throw new Error(
    `local-exec ${result.overflowed ? "printed too much, and was stopped" : describeExit(result)}${said}`,
  );
}
