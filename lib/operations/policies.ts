/**
 * A run's policies. They are loaded before the program starts, in a process of their own, and see secrets in plain:
 * so nothing that the program does can switch one off. A policy that gives no answer never counts as a pass.
 */
import { resolve } from "node:path";
import type { PolicySide } from "../host/policy.ts";
import { CairnError, codeOf, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import type { Change } from "../model/plan.ts";
import { reveal, type Value } from "../model/value.ts";
import { forwardPrinting } from "../monitor/printing.ts";
import { type Child, startChild } from "../os/child.ts";
import { describeExit } from "../os/describe-exit.ts";
import { isFile } from "../os/paths.ts";
import { selfCommand } from "../os/self.ts";
import { within } from "../os/within.ts";
import { Pipe } from "../rpc/pipe.ts";
import type { PolicyResource } from "../sdk/policy.ts";
import { described, named } from "./report.ts";
import type { WholeObjects } from "./whole-objects.ts";
import type { Workspace } from "./workspace.ts";

/** How long the policies have to load or to answer, and how much more for each resource. */
const TIMEOUT = { seconds: 15, msPerResource: 5 };

export class Policies implements AsyncDisposable {
  /** The violations of the policies that only warn, each once. */
  readonly warnings: Problem[] = [];
  readonly #workspace: Workspace;
  readonly #child: Child;
  readonly #pipe: Pipe<PolicySide>;
  readonly #printed: Promise<void>;
  readonly #warned = new Set<string>();
  #resources = 0;
  /** The steps that wait to be asked about together, once the last question has been answered. */
  #batch?: { changes: Change[]; problems: Promise<Problem[]> };
  #lastBatch: Promise<unknown> = Promise.resolve();

  private constructor(workspace: Workspace) {
    const child = startChild({ ...selfCommand("policy", []), cwd: workspace.project.root, channel: true });
    this.#workspace = workspace;
    this.#child = child;
    this.#pipe = new Pipe(child.channel, {});
    this.#printed = forwardPrinting(child, workspace.options.emit);
  }

  /** @throws `policy_failed` */
  static async start(workspace: Workspace, given: string[]): Promise<Policies> {
    const { policies: named = [], filesDir } = workspace.project;
    const files = [...named.map((file) => resolve(filesDir, file)), ...given.map((file) => resolve(file))];
    const missing = files.findIndex((file) => !isFile(file));
    if (missing >= 0)
      throw new CairnError({
        code: "policy_failed",
        message: `there is no policy file ${[...named, ...given][missing]}`,
      });
    const policies = new Policies(workspace);
    try {
      await policies.#answer(
        policies.#pipe.call("load", [...new Set(files)], filesDir).then(() => true),
        "load",
      );
      return policies;
    } catch (error) {
      await policies[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** The violations that stop a round, or why the policies could not be asked. Never throws. */
  async check(changes: Change[], objects: WholeObjects): Promise<Problem[]> {
    const resources = changes.flatMap((change): [string, PolicyResource][] => {
      const { urn, kind, action, parent, retired, key } = change;
      if (kind !== "managed" || action === "read") return [];
      const { before, after, provider, terraformType } = objects.of(change);
      const [was, is] = [before, after].map((side) => described(reveal(side as Value)) as PolicyResource["after"]);
      const resource = {
        ...named(urn),
        terraformType,
        action,
        provider,
        parent,
        before: was ?? null,
        after: is ?? null,
      };
      return [[retired ? `${key}` : urn, resource]];
    });
    this.#resources = Math.max(this.#resources, resources.length);
    try {
      const violations = await this.#answer(this.#pipe.call("check", resources), "answer");
      return violations.flatMap(({ policy, level, message, urn }): Problem[] => {
        const text = this.#workspace.options.secrets.redact(`${message} (policy ${JSON.stringify(policy)})`);
        const problem: Problem = { code: "policy_violation", message: text, urn };
        if (level === "error") return [problem];
        if (this.#warned.size < this.#warned.add(`${urn} ${text}`).size) this.warnings.push(problem);
        return [];
      });
    } catch (error) {
      return problemsOf(error);
    }
  }

  /**
   * Asks again before a step, now that its values are known. A violation that names no other of the steps that were
   * asked about together stops them all.
   * @throws `policy_violation`, `policy_failed`
   */
  async vet(change: Change, objects: WholeObjects): Promise<void> {
    if (!this.#batch) {
      const changes: Change[] = [];
      const problems = this.#lastBatch.then(() => {
        this.#batch = undefined;
        return this.check(changes, objects);
      });
      this.#batch = { changes, problems };
      this.#lastBatch = problems;
    }
    const { changes, problems } = this.#batch;
    changes.push(change);
    const concernsIt = ({ urn, code }: Problem): boolean =>
      code !== "policy_violation" || urn === change.urn || !changes.some((other) => other.urn === urn);
    throwProblems((await problems).filter(concernsIt));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#child.stop(0);
    this.#child.channel?.destroy();
    await this.#printed;
  }

  async #answer<T>(call: Promise<T>, what: string): Promise<T> {
    const seconds = Number(process.env.CAIRN_POLICY_TIMEOUT) || TIMEOUT.seconds;
    const ms = seconds * 1000 + this.#resources * TIMEOUT.msPerResource;
    const answer = await within(ms, call).catch(async (error: unknown) => {
      if (codeOf(error) !== "pipe_closed") throw error;
      const message = `the policies' process ${describeExit(await this.#child.stop(100))} before it could ${what}`;
      throw new CairnError({ code: "policy_failed", message });
    });
    if (answer !== undefined) return answer;
    await this.#child.stop(0);
    throw new CairnError({
      code: "policy_failed",
      message: `the policies did not ${what} within ${Math.round(ms / 1000)} s`,
      hint: "Look for a loop, a promise or a timer that never ends. CAIRN_POLICY_TIMEOUT sets the seconds.",
    });
  }
}
