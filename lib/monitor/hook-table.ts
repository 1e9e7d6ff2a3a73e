import type { HookArguments } from "../engine/source.ts";
import { CairnError, type Problem, problemsOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { PROVISIONER_HOOK } from "../model/goal.ts";
import { parseUrn } from "../model/urn.ts";
import type { Callbacks, ErrorHookRequest, RegisterResourceHookRequest } from "../rpc/messages.ts";

type Table = Map<string, RegisterResourceHookRequest>;

/** The hooks that a program has registered, by name. Error hooks have names of their own. */
export class HookTable {
  readonly #hooks: Table = new Map();
  readonly #errorHooks: Table = new Map();
  readonly #program: Callbacks;
  readonly #emit: Emit;

  constructor(program: Callbacks, emit: Emit) {
    this.#program = program;
    this.#emit = emit;
  }

  /** @throws `duplicate_hook` */
  add(hook: RegisterResourceHookRequest): void {
    enter(this.#hooks, hook);
  }

  /** @throws `duplicate_hook` */
  addErrorHook(hook: RegisterResourceHookRequest): void {
    enter(this.#errorHooks, hook);
  }

  /** @throws `hook_failed` */
  async run(name: string, args: HookArguments, previewed: boolean): Promise<void> {
    // A provisioner goes with its block, as in Terraform.
    if (name.startsWith(PROVISIONER_HOOK) && !this.#hooks.has(name)) return;
    const hook = find(this.#hooks, name);
    if (previewed && !hook.onDryRun) return;
    const { type, name: resourceName } = parseUrn(args.urn);
    try {
      await this.#program.hook(hook.callback, { ...args, type, name: resourceName });
    } catch (error) {
      if (name.startsWith(PROVISIONER_HOOK)) throw error;
      const problem = failureOf(name, error);
      if (!hook.ignoreErrors) throw new CairnError(problem);
      this.#emit({ event: "log", severity: "warning", message: problem.message, urn: args.urn });
    }
  }

  /** Gives whether the step is to be tried again. @throws `hook_failed` */
  async runErrorHook(name: string, args: Omit<ErrorHookRequest, "name" | "type">): Promise<boolean> {
    const { callback } = find(this.#errorHooks, name);
    const { type, name: resourceName } = parseUrn(args.urn);
    return this.#program.errorHook(callback, { ...args, type, name: resourceName }).catch((error) => {
      throw new CairnError(failureOf(name, error));
    });
  }
}

function enter(table: Table, hook: RegisterResourceHookRequest): void {
  if (table.has(hook.name)) {
    throw new CairnError({ code: "duplicate_hook", message: `two hooks are named ${JSON.stringify(hook.name)}` });
  }
  table.set(hook.name, hook);
}

function find(table: Table, name: string): RegisterResourceHookRequest {
  const hook = table.get(name);
  if (hook) return hook;
  throw new CairnError({
    code: "hook_failed",
    message: `the program has no hook named ${JSON.stringify(name)}`,
    hint: "Keep a delete hook in the program until the resources that name it are gone.",
  });
}

function failureOf(name: string, error: unknown): Problem {
  const [cause] = problemsOf(error);
  return { ...cause, code: "hook_failed", message: `the hook ${JSON.stringify(name)} failed: ${cause?.message}` };
}
