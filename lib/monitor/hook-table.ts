import type { HookArguments } from "../engine/source.ts";
import { CairnError, problemsOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { PROVISIONER_HOOK } from "../model/goal.ts";
import { parseUrn } from "../model/urn.ts";
import type { Callbacks, RegisterResourceHookRequest } from "../rpc/messages.ts";

/** The hooks that a program has registered, by name. */
export class HookTable {
  readonly #hooks = new Map<string, RegisterResourceHookRequest>();
  readonly #program: Callbacks;
  readonly #emit: Emit;

  constructor(program: Callbacks, emit: Emit) {
    this.#program = program;
    this.#emit = emit;
  }

  /** @throws `duplicate_hook` */
  add(hook: RegisterResourceHookRequest): void {
    if (this.#hooks.has(hook.name)) {
      throw new CairnError({ code: "duplicate_hook", message: `two hooks are named ${JSON.stringify(hook.name)}` });
    }
    this.#hooks.set(hook.name, hook);
  }

  /** @throws `hook_failed` */
  async run(name: string, args: HookArguments, previewed: boolean): Promise<void> {
    const hook = this.#hooks.get(name);
    // A provisioner goes with its block, as in Terraform.
    if (!hook && name.startsWith(PROVISIONER_HOOK)) return;
    if (!hook) {
      throw new CairnError({
        code: "hook_failed",
        message: `the program has no hook named ${JSON.stringify(name)}`,
        hint: "Keep a delete hook in the program until the resources that name it are gone.",
      });
    }
    if (previewed && !hook.onDryRun) return;
    const { type, name: resourceName } = parseUrn(args.urn);
    try {
      await this.#program.hook(hook.callback, { ...args, type, name: resourceName });
    } catch (error) {
      const [cause] = problemsOf(error);
      if (name.startsWith(PROVISIONER_HOOK)) throw error;
      const message = `the hook ${JSON.stringify(name)} failed: ${cause?.message}`;
      if (!hook.ignoreErrors) throw new CairnError({ ...cause, code: "hook_failed", message });
      this.#emit({ event: "log", severity: "warning", message, urn: args.urn });
    }
  }
}
