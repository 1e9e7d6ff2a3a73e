import { randomUUID } from "node:crypto";
import type { ApplyRequest, DeleteRequest, PlanRequest } from "../engine/provider.ts";
import type { ProviderObject } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import {
  containsSecret,
  isMap,
  isSecret,
  type PropertyMap,
  reveal,
  secret,
  UNKNOWN,
  type Value,
} from "../model/value.ts";
import type { CommandRunner } from "./command-runner.ts";
import { eachItem, type Fields, mustBe, pathText, type Rule, systemText, text } from "./inputs.ts";
import { changedInputs, type Prediction, type ResourceType, refuseImport } from "./resource-type.ts";

const script: Rule = (value) => {
  if (typeof value === "string") return systemText(value);
  if (!Array.isArray(value)) return mustBe("shell text or an array of arguments", value);
  if (value.length === 0 || value[0] === "") return "must name a program";
  return eachItem(
    value.map((item, index) => [`item ${index}`, item]),
    systemText,
  );
};

const environment: Rule = (value) => {
  if (!isMap(value)) return mustBe("an object of strings", value);
  if (Object.keys(value).some((name) => !/^[^=\0]+$/.test(name))) return 'must have no name that is empty or holds "="';
  const given = Object.entries(value).filter(([, item]) => item !== null);
  return eachItem(
    given.map(([name, item]) => [`variable ${JSON.stringify(name)}`, item]),
    systemText,
  );
};

export class CommandType implements ResourceType {
  readonly fields: Fields = {
    create: { rule: script, required: true },
    update: { rule: script },
    delete: { rule: script },
    env: { rule: environment },
    cwd: { rule: pathText },
    stdin: { rule: text },
    triggers: { rule: (value) => (Array.isArray(value) || isMap(value) ? undefined : mustBe("an array", value)) },
  };

  constructor(private readonly runner: CommandRunner) {}

  predict({ inputs, prior }: PlanRequest): Prediction {
    const forcedBy = changedInputs(prior, inputs, ["triggers"]);
    const kept = forcedBy.length === 0 ? prior : undefined;
    const printed = kept && !runsAgain(kept, inputs) ? kept.outputs : { stdout: UNKNOWN, stderr: UNKNOWN };
    return { outputs: streams(printed, containsSecret(inputs)), id: kept?.id, forcedBy };
  }

  async apply({ plan: { inputs, outputs }, prior, timeout, secretOutputs }: ApplyRequest): Promise<ProviderObject> {
    if (prior && !runsAgain(prior, inputs)) return { id: prior.id, inputs, outputs };
    const step = prior && inputs.update !== undefined ? "update" : "create";
    const hidden = hidesOutput(inputs, prior);
    const printed = await this.runner.run({
      step,
      inputs,
      previous: prior?.outputs,
      hidden: hiddenStreams(hidden, secretOutputs),
      timeout,
    });
    return { id: prior?.id ?? randomUUID(), inputs, outputs: { ...inputs, ...streams(printed, hidden) } };
  }

  async delete({ prior, timeout, secretOutputs }: DeleteRequest): Promise<void> {
    const { inputs, outputs: previous } = prior;
    if (inputs.delete === undefined) return;
    await this.runner.run({
      step: "delete",
      inputs,
      previous,
      hidden: hiddenStreams(hidesOutput(inputs, prior), secretOutputs),
      timeout,
    });
  }

  read(prior: ProviderObject): ProviderObject {
    return prior;
  }

  import(): never {
    return refuseImport("Command");
  }

  /** Two records stand for one object if their commands and output are the same, since either delete undoes both. */
  identify({ inputs, outputs }: ProviderObject): string | undefined {
    if (inputs.delete === undefined) return undefined;
    const { create = null, env = null, cwd = null, stdin = null } = inputs;
    const { stdout = "", stderr = "" } = outputs;
    const run = JSON.stringify(reveal([create, inputs.delete, env, cwd, stdin, stdout, stderr]));
    return sha256(run);
  }

  /** Only a person can tell how far a command got. */
  recoverCreate(): undefined {
    return undefined;
  }
}

/** Whether a change runs a command. Changing `delete` or dropping `update` does not: that is only recorded. */
function runsAgain(prior: ProviderObject, inputs: PropertyMap): boolean {
  const names = ["create", "env", "cwd", "stdin", ...(inputs.update === undefined ? [] : ["update"])];
  return changedInputs(prior, inputs, names).length > 0;
}

/** A command is given its previous output, so that counts as an input. */
function hidesOutput(inputs: PropertyMap, prior: ProviderObject | undefined): boolean {
  return containsSecret(inputs) || isSecret(prior?.outputs.stdout) || isSecret(prior?.outputs.stderr);
}

function hiddenStreams(all: boolean, marked: string[] = []): string[] {
  return all ? ["stdout", "stderr"] : marked;
}

function streams({ stdout = "", stderr = "" }: Record<string, Value | undefined>, hidden: boolean): PropertyMap {
  return hidden ? { stdout: secret(stdout), stderr: secret(stderr) } : { stdout, stderr };
}
