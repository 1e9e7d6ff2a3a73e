import type { Ending, HookArguments } from "../engine/source.ts";
import { CairnError, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import type { ProviderChoice } from "../model/goal.ts";
import { MOST_RESOURCES, TOO_MANY_RESOURCES } from "../model/limits.ts";
import { isProviderType, makeUrn, STACK_REFERENCE_TYPE, STACK_TYPE, stackUrn, type Urn } from "../model/urn.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  isObject,
  OUTPUT_SIG,
  type PropertyMap,
  SIG,
  secret,
  someValue,
  UNKNOWN,
  type Value,
} from "../model/value.ts";
import { downgrade } from "../rpc/downgrade.ts";
import {
  type Callback,
  type Callbacks,
  type CallRequest,
  type CallResponse,
  type ErrorHookRequest,
  GET_RESOURCE,
  GET_STACK_OUTPUT,
  type InvokeRequest,
  type InvokeResponse,
  type LogRequest,
  type Monitor,
  type ReadResourceRequest,
  type RegisterPackageRequest,
  type RegisterResourceHookRequest,
  type RegisterResourceOutputsRequest,
  type RegisterResourceRequest,
  type ResourceResponse,
} from "../rpc/messages.ts";
import { Transforms } from "../rpc/transforms.ts";
import { Declarations } from "./declarations.ts";
import { checkDefaultProvider } from "./default-providers.ts";
import { goalOf, responseOf } from "./goals.ts";
import { HookTable } from "./hook-table.ts";
import { Inheritance } from "./inheritance.ts";
import { type Chosen, ProviderChoices } from "./provider-choices.ts";
import { call, construct, extend, type RemoteRun, type RemoteSkips } from "./remote.ts";
import { withSecretOutputs } from "./stack-outputs.ts";

/** What a program meets when a resource that it waits for has failed. The engine has reported the failure itself. */
const ECHOES = new Set(["program_hung", "value_unknown", "resource_failed"]);

/** Turns the calls of one run of a program, from any transport, into declarations for the engine. */
export class MonitorService implements Monitor {
  readonly declarations = new Declarations();
  readonly #run: RemoteRun;
  readonly #transforms: Transforms;
  readonly #hooks: HookTable;
  readonly #inheritance = new Inheritance();
  readonly #choices = new ProviderChoices();
  readonly #rootUrn: Urn;
  readonly #root: Promise<ResourceResponse>;
  readonly #loggedErrors: Problem[] = [];
  readonly #skips: RemoteSkips = { listed: [], unlisted: false };
  /** A program may catch these, but the run must not then delete what the components hold. */
  readonly #constructFailures: Problem[] = [];
  #sawFailure = false;
  #registered = 0;
  /** Is told of an ending that the monitor has decided on. */
  onRefusal: (ending: Ending) => void = () => {};

  constructor(run: RemoteRun, program: Callbacks) {
    this.#run = run;
    this.#transforms = new Transforms(program);
    this.#hooks = new HookTable(program, run.spec.emit);
    this.#rootUrn = stackUrn(run.spec.stack, run.spec.project);
    this.#root = this.#declare(
      this.#rootUrn,
      { type: STACK_TYPE, name: "", object: run.spec.rootInputs ?? {} },
      {},
      undefined,
    );
  }

  registerResource(request: RegisterResourceRequest): Promise<ResourceResponse> {
    return request.type === STACK_TYPE && !request.parent ? this.#root : this.#register(request, undefined);
  }

  async readResource({ id, withholdSecrets, ...request }: ReadResourceRequest): Promise<ResourceResponse> {
    const response = await this.#register(request, id);
    return request.type !== STACK_REFERENCE_TYPE || withholdSecrets
      ? response
      : withSecretOutputs(response, this.#run.spec);
  }

  async #register(given: RegisterResourceRequest, readId: string | undefined): Promise<ResourceResponse> {
    const { stack, project, query } = this.#run.spec;
    const { type, name, parent = this.#rootUrn, at } = given;
    const urn = makeUrn({ stack, project, type, name, parent });
    try {
      if (query && readId === undefined)
        throw new CairnError({ code: "query_declares", message: "a query may not declare resources" });
      if (++this.#registered > MOST_RESOURCES) this.#refuseMore();
      if (this.declarations.ended)
        throw new CairnError({ code: "program_ended", message: "it was declared after the program had ended" });
      const transformed = await this.#transforms.ofResource(urn, given.parent ? given : { ...given, parent });
      let request = this.#inheritance.apply(urn, transformed);
      if (request.custom || request.remote) checkDefaultProvider(this.#run.spec.config, type, request.provider);
      if (someValue(request.object, needsWork))
        request = { ...request, object: await this.#settle(request.object, request.remote) };
      if (someValue(request.replacementTrigger, needsWork)) {
        const { trigger } = await this.#settle({ trigger: request.replacementTrigger ?? null });
        request = { ...request, replacementTrigger: trigger };
      }
      const chosen = this.#choices.ofResource(urn, request);
      if (chosen.extension) await extend(this.#run, chosen);
      if (request.remote) return await this.#construct(urn, request, chosen);
      return await this.#declare(urn, request, chosen.choice, readId);
    } catch (error) {
      throwProblems(problemsOf(error, { urn, at }));
      throw error;
    }
  }

  /** A program may catch a refusal and go on for ever, so this ends it. */
  #refuseMore(): void {
    if (!this.declarations.ended) this.onRefusal({ complete: false, problems: [TOO_MANY_RESOURCES], skipped: [] });
  }

  async #declare(
    urn: Urn,
    request: RegisterResourceRequest,
    choice: ProviderChoice,
    readId: string | undefined,
  ): Promise<ResourceResponse> {
    const result = await this.declarations.goal(goalOf(urn, request, choice, readId));
    this.#sawFailure ||= result.status === "failed" && !this.declarations.ended;
    const response = responseOf(urn, result, request.hcl?.wantsNative);
    // As in Pulumi, the version is among an instance's outputs. The state keeps it apart from the configuration.
    const versioned = result.status === "done" && choice.version && isProviderType(request.type);
    return versioned ? { ...response, object: { version: choice.version ?? null, ...response.object } } : response;
  }

  async #construct(urn: Urn, request: RegisterResourceRequest, chosen: Chosen): Promise<ResourceResponse> {
    const built = await construct(this.#run, request, chosen, this.#skips).catch((error) => {
      this.#constructFailures.push(...problemsOf(error, { urn, at: request.at }));
      throw error;
    });
    if (built) return built;
    const { provider } = chosen.choice;
    this.#skips.listed.push({ at: request.at, waitedOn: provider ? [provider] : [], under: urn });
    // The component stands, empty, so that what names it as a parent or a dependency can still be planned.
    const { status } = await this.#declare(
      urn,
      { ...request, object: {}, propertyDependencies: undefined },
      {},
      undefined,
    );
    return responseOf(urn, { status: status === "failed" ? status : "unknown" });
  }

  /** Gives assets their hashes, and opens Outputs unless a remote component is to have them. */
  async #settle(properties: PropertyMap, keepOutputs = false): Promise<PropertyMap> {
    const opened = downgrade(properties, { acceptSecrets: true, acceptResources: true, acceptOutputs: keepOutputs });
    return (await import("./assets.ts")).hashAssets(opened, this.#run.spec.workDir ?? this.#run.spec.root);
  }

  async registerResourceOutputs(request: RegisterResourceOutputsRequest): Promise<void> {
    const outputs = someValue(request.outputs, needsWork) ? await this.#settle(request.outputs) : request.outputs;
    await this.declarations.outputs({ ...request, outputs });
  }

  async invoke(given: InvokeRequest): Promise<InvokeResponse> {
    if (given.tok === GET_RESOURCE) return this.#lookUp(String(given.args.urn));
    if (given.tok === GET_STACK_OUTPUT) {
      const value = await this.#run.spec.stackOutput?.(String(given.args.stack), String(given.args.name));
      return { return: { value: value ?? null } };
    }
    if (given.blocking && this.#transforms.forInvokes.length > 0) {
      throw new CairnError({
        code: "would_block",
        message: `${given.tok} can't be called synchronously: an invoke transform would have to run in the waiting program`,
        hint: "Use its Output form.",
      });
    }
    const provider = given.provider ?? this.#inheritance.providerUnder(given.parent, given.tok);
    const request = await this.#transforms.ofInvoke({ ...given, provider });
    checkDefaultProvider(this.#run.spec.config, request.tok, request.provider);
    const args = someValue(request.args, needsWork) ? await this.#settle(request.args) : request.args;
    const { tok: token, dependsOn: dependencies, blocking } = request;
    const chosen = this.#choices.of(token, request);
    await extend(this.#run, chosen);
    const { services, dryRun: preview } = this.#run;
    const call = { token, args, dependencies, blocking, preview, holdAs: given.holdAs };
    return { return: await services.invoke({ ...call, ...chosen.choice }) };
  }

  #lookUp(urn: Urn): InvokeResponse {
    const result = this.#run.services.resource(urn);
    if (!result)
      throw new CairnError({ code: "unknown_resource", message: `this run has declared no resource ${urn}` });
    if (result.status !== "done") return {};
    const id = result.id === UNKNOWN ? "" : (result.id ?? "");
    const provider = this.#run.services.providerOf?.(urn);
    const found = { urn, id: result.secretId ? secret(id) : id, state: result.outputs, complete: result.complete };
    return { return: provider ? { ...found, provider } : found };
  }

  async call(request: CallRequest): Promise<CallResponse> {
    if (this.#run.spec.query)
      throw new CairnError({ code: "query_declares", message: "a query may not call a component's methods" });
    const chosen = this.#choices.ofCall(request);
    await extend(this.#run, chosen);
    return call(this.#run, { ...request, args: await this.#settle(request.args, true) }, chosen, this.#skips);
  }

  async registerPackage(request: RegisterPackageRequest): Promise<string> {
    return this.#choices.register(request);
  }

  async registerStackTransform(callback: Callback): Promise<void> {
    this.#transforms.forStack.push(callback);
  }

  async registerStackInvokeTransform(callback: Callback): Promise<void> {
    this.#transforms.forInvokes.push(callback);
  }

  async registerResourceHook(request: RegisterResourceHookRequest): Promise<void> {
    this.#hooks.add(request);
  }

  async registerErrorHook(request: RegisterResourceHookRequest): Promise<void> {
    this.#hooks.addErrorHook(request);
  }

  errorHook(name: string, args: Omit<ErrorHookRequest, "name" | "type">): Promise<boolean> {
    return this.#hooks.runErrorHook(name, args);
  }

  hook(name: string, args: HookArguments, previewed: boolean): Promise<void> {
    return this.#hooks.run(name, args, previewed);
  }

  async log({ severity, message, urn, at }: LogRequest): Promise<void> {
    const fails = severity === "error" && !this.declarations.ended;
    if (fails) this.#loggedErrors.push({ code: "program_error", message, urn, at });
    else
      this.#run.spec.emit({
        event: "log",
        severity,
        message: at && severity === "warning" ? `${message} (${at})` : message,
        urn,
      });
  }

  /** Ends the declarations. Gives the program's own ending, with what the monitor saw. */
  end(program: Ending): Ending {
    this.declarations.end();
    if (program.complete) this.#loggedErrors.push(...this.#constructFailures);
    const own = this.#sawFailure ? program.problems.filter((problem) => !ECHOES.has(problem.code)) : program.problems;
    const hung = !this.#sawFailure && program.problems.length === 1 && program.problems[0]?.code === "program_hung";
    if (hung && program.skipped !== "untracked" && program.skipped.length > 0 && this.#loggedErrors.length === 0) {
      // It awaits what only a skipped callback would give, so all the rest of it belongs to a later round.
      const rest = program.skipped.map((callback) => ({ ...callback, under: this.#rootUrn }));
      return { complete: true, problems: [], skipped: rest };
    }
    return {
      complete: program.complete && this.#loggedErrors.length === 0,
      problems: [...this.#loggedErrors, ...own],
      skipped: program.skipped === "untracked" ? program.skipped : [...program.skipped, ...this.#skips.listed],
      rules: program.rules,
      ...(this.#skips.unlisted && { skippedElsewhere: true }),
    };
  }
}

function needsWork(value: Value): boolean {
  const sig = isObject(value) ? value[SIG] : undefined;
  return sig !== undefined && (sig === ASSET_SIG || sig === ARCHIVE_SIG || sig === OUTPUT_SIG);
}
