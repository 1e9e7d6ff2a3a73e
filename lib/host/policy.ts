/** The `policy` role: runs a project's policies in a process of their own, out of the program's reach. */
import type { Socket } from "node:net";
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { CairnError, type Problem, throwProblems } from "../model/errors.ts";
import { openChannel } from "../os/child.ts";
import { Pipe } from "../rpc/pipe.ts";
import { definePolicy, type Policy, type PolicyResource, type Violation, violationsOf } from "../sdk/policy.ts";
import { problemsOfLoad } from "./load-errors.ts";
import { serveModules } from "./modules.ts";

export interface PolicySide {
  /** Places are shown relative to `root`. */
  load(files: string[], root: string): Promise<void>;
  /** Each resource takes the place of the one that was last given under its key. */
  check(resources: [key: string, PolicyResource][]): Promise<Violation[]>;
}

export function main(): void {
  const exit = process.exit.bind(process);
  const policies = new Set<Policy>();
  const known = new Map<string, PolicyResource>();
  const channel = openChannel();
  const idle = idleWaiter(channel);
  let base = "";
  // An error that a policy leaves behind may be a check that never finished.
  let stray: { error: unknown } | undefined;
  for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, (error) => (stray ??= { error }));
  const fail = (what: string, error: unknown, urn?: string): void =>
    throwProblems(
      problemsOfLoad(error, base, []).map(
        (problem): Problem => ({ ...problem, code: "policy_failed", message: `${what}: ${problem.message}`, urn }),
      ),
    );
  const side: PolicySide = {
    async load(files, root) {
      base = root;
      serveModules({});
      for (const file of files) {
        try {
          for (const policy of policiesIn(await import(pathToFileURL(file).href))) policies.add(policy);
        } catch (error) {
          fail(`the policy file ${relative(root, file)} does not load`, error);
        }
      }
    },
    async check(resources) {
      for (const [key, resource] of resources) known.set(key, frozen(resource));
      const [news, all] = [resources.map(([, resource]) => resource), Object.freeze([...known.values()])];
      const found: Violation[][] = [];
      for (const policy of policies) {
        let urn: string | undefined;
        const asking = (about: string | undefined): void => {
          urn = about;
        };
        await violationsOf(policy, news, all, asking).then(
          (violations) => found.push(violations),
          (error) => fail(`the policy ${JSON.stringify(policy.name)} threw`, error, urn),
        );
      }
      // A rule that forgets an `await` reports after it has returned.
      await idle();
      if (stray) fail("a policy threw", stray.error);
      return found.flat();
    },
  };
  new Pipe<Record<never, never>>(channel, side, { closed: () => exit(0) });
}

/** Gives a function that waits until no timer or I/O is left but the channel. */
function idleWaiter(channel: Socket): () => Promise<void> {
  const waiting: (() => void)[] = [];
  process.on("beforeExit", () => {
    if (waiting.length === 0) return;
    channel.ref();
    // Bun says that it is idle before it reports the rejections of its last turn, so it is given one more.
    for (const resolve of waiting.splice(0)) setImmediate(resolve);
  });
  return () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      channel.unref();
    });
}

/** The default export, which is a policy or a list of them, and any other export that has a name and a rule. */
function policiesIn({ default: first = [], ...named }: Record<string, unknown>): Policy[] {
  const others = Object.values(named)
    .flat()
    .filter(
      (value) =>
        typeof value === "object" && value !== null && "name" in value && ("resource" in value || "plan" in value),
    );
  const all = [first, others].flat().map((policy) => definePolicy(policy as Policy));
  if (all.length > 0) return all;
  const hint = "Write `export default definePolicy({ … })`.";
  throw new CairnError({ code: "policy_failed", message: "it exports no policy", hint });
}

/** No policy may change what the next one sees. */
function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null)
    for (const inner of Object.values(Object.freeze(value))) frozen(inner);
  return value;
}
