import type { Outcome, PlanRequest, Provider, ProviderPlan } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { ProviderObject } from "../model/resource.ts";
import { didYouMean } from "../model/suggest.ts";
import { COMMAND_TYPE } from "../model/urn.ts";
import { CommandType } from "./command.ts";
import { CommandRunner } from "./command-runner.ts";
import { DirectoryType } from "./directory.ts";
import { FileType, readFile } from "./file.ts";
import { checkInputs } from "./inputs.ts";
import { MadeDirectories } from "./made-directories.ts";
import { passwordType } from "./password.ts";
import { followLinks } from "./paths.ts";
import { changedInputs, Interrupted, type ResourceType } from "./resource-type.ts";

interface BuiltinOptions {
  /** The absolute directory that paths are relative to. */
  root: string;
  /** Where `readFile` starts, if that is elsewhere. */
  readRoot?: string;
  emit: Emit;
  /** Masked in what a failed command has printed, before that is cut. */
  secrets?: KnownSecrets | undefined;
}

const READ_FILE = "builtin:index:readFile";

/** The provider of the package `builtin`. It runs inside the engine. */
export function builtinProvider(options: BuiltinOptions): Provider {
  const root = followLinks(options.root);
  const made = new MadeDirectories();
  const runner = new CommandRunner(root, options.secrets);
  const directories = new DirectoryType(root, made);
  const types = new Map<string, ResourceType>([
    ["builtin:index:File", new FileType(root, made)],
    ["builtin:index:Directory", directories],
    [COMMAND_TYPE, new CommandType(runner)],
    ["builtin:index:Password", passwordType],
  ]);
  const typeOf = (token: string): ResourceType => types.get(token) ?? refuse("type", token, [...types.keys()]);
  return {
    checkConfig: async (_urn, config) => checkInputs({}, config),
    diffConfig: async () => [],
    configure: async () => {},
    plan: async (request) => plan(typeOf(request.type), request),
    apply: (request) => outcome(() => typeOf(request.type).apply(request)),
    delete: (request) => outcome(async () => void (await typeOf(request.type).delete(request))),
    read: async ({ type }, prior) => typeOf(type).read(prior),
    import: async ({ type }, id, hints) => typeOf(type).import(id, hints),
    recoverCreate: async ({ type }, inputs) => typeOf(type).recoverCreate(inputs),
    identify: (object) => typeOf(object.type).identify?.(object),
    invoke: async (token, args) =>
      token === READ_FILE ? readFile(options.readRoot ?? root, args) : refuse("function", token, [READ_FILE]),
    cancel: () => runner.cancel(),
    async close() {
      directories.reportLeft(options.emit);
      await runner.close().catch(() => {});
    },
  };
}

function plan(type: ResourceType, request: PlanRequest): ProviderPlan {
  if (request.ephemeral.length > 0) {
    const message = `${request.ephemeral.join(", ")} cannot be ephemeral: a built-in resource records all its inputs`;
    throw new CairnError({ code: "invalid_input", message });
  }
  const inputs = checkInputs(type.fields, request.inputs);
  const { forcedBy, outputs, ...predicted } = type.predict({ ...request, inputs });
  const changed = changedInputs(request.prior, inputs, Object.keys(type.fields)).length > 0;
  return {
    ...predicted,
    action: !request.prior ? "create" : forcedBy.length > 0 ? "replace" : changed ? "update" : "same",
    inputs,
    outputs: { ...inputs, ...outputs },
    complete: true,
    forcedBy: forcedBy.map((name) => [name]),
    order: "create-first",
    compare: "inputs",
  };
}

async function outcome(change: () => ProviderObject | Promise<ProviderObject | undefined>): Promise<Outcome> {
  try {
    return { object: await change(), problems: [] };
  } catch (error) {
    if (error instanceof CairnError && !(error instanceof Interrupted)) return { problems: [...error.problems] };
    throw error;
  }
}

function refuse(what: "type" | "function", token: string, known: string[]): never {
  const names = new Map(known.map((other) => [other.split(":").at(-1), other]));
  const sameName = names.get(token.split(/[:.]/).at(-1));
  throw new CairnError({
    code: `unknown_${what}`,
    message: `there is no built-in ${what} ${JSON.stringify(token)}`,
    hint: didYouMean(sameName ?? token, known) ?? `There ${known.length > 1 ? "are" : "is"} ${known.join(", ")}.`,
  });
}
