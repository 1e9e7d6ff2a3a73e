import { makeUrn, STACK_TYPE, stackUrn } from "../../lib/model/urn.ts";
import { extended, mapLists } from "../../lib/model/urn-lists.ts";
import { UNKNOWN } from "../../lib/model/value.ts";

const names = { project: "test", stack: "dev" };
const root = stackUrn(names.stack, names.project);
export const urnOf = (name, type = "mem:index:Thing", parent = undefined) => makeUrn({ ...names, type, name, parent });

const lists = new Map();

const shared = (urns) => lists.get(String(urns)) ?? lists.set(String(urns), urns).get(String(urns));

/** The goal or record with its lists shared and in parts, as only long ones are in a real run. */
export const sharingLists = (item) =>
  mapLists(item, (urns) => (urns.length < 3 ? shared(urns) : extended(shared(urns.slice(0, 2)), urns.slice(2))));

/** An input that comes from other resources: what `pick` makes of their outputs, or unknown if one of those is. */
class From {
  constructor(resources, key = "id", pick = (values) => values.join(",")) {
    Object.assign(this, { resources: [resources].flat(), key, pick });
  }

  async value() {
    const results = await Promise.all(this.resources.map(({ result }) => result));
    const values = results.map((result) => (result.status === "done" ? result.outputs[this.key] : UNKNOWN));
    return values.includes(UNKNOWN) ? UNKNOWN : this.pick(values);
  }
}

export const from = (...args) => new From(...args);

/** A program that declares one thing, `a`. */
export const one = (inputs, options) => (api) => api.thing("a", inputs, options);

/** A program that declares nothing. */
export const nothing = () => {};

/**
 * A source that runs a function in place of a program. `source.runs` has, for each run, how often each of its
 * declarations was completed.
 */
export function scripted(program, { untracked = false, skippedElsewhere = false, pause = () => {} } = {}) {
  const runs = [];
  const run = ({ dryRun, services }) => {
    const queue = [];
    const work = [];
    const completions = [];
    const ending = { complete: false, problems: [], skipped: [], skippedElsewhere };
    const hooks = {};
    let wake = () => {};
    let ended = false;
    runs.push(completions);
    const end = (result) => {
      if (!ended) Object.assign(ending, result);
      ended = true;
      wake();
    };
    const send = (declaration) =>
      new Promise((resolve) => {
        if (ended) return;
        const index = completions.push(0) - 1;
        const done = (result) => {
          completions[index]++;
          resolve(result);
        };
        queue.push({ ...declaration, done });
        wake();
      });
    const stack = send({
      kind: "goal",
      goal: { urn: root, kind: "component", type: STACK_TYPE, inputs: {}, dependencies: [] },
    });

    const within = (awaited) => {
      const declare = (kind, type, name, given = {}, options = {}) => {
        const { parent, provider, dependsOn = [], deletedWith, type: _type, ...rest } = options;
        const urn = urnOf(name, type, parent?.urn);
        const result = (async () => {
          const inputs = {};
          const propertyDependencies = {};
          for (const [key, value] of Object.entries(given)) {
            inputs[key] = value instanceof From ? await value.value() : value;
            if (value instanceof From) propertyDependencies[key] = value.resources.map((other) => other.urn);
          }
          await Promise.all([stack, ...[parent, provider, deletedWith, ...dependsOn].map((other) => other?.result)]);
          await pause();
          const dependencies = [
            ...new Set([...dependsOn.map((other) => other.urn), ...Object.values(propertyDependencies).flat()]),
          ];
          const links = {
            parent: parent?.urn ?? root,
            provider: provider?.urn,
            deletedWith: deletedWith?.urn,
            awaited,
          };
          return send({
            kind: "goal",
            goal: sharingLists({ urn, kind, type, inputs, dependencies, propertyDependencies, ...links, ...rest }),
          });
        })();
        work.push(result);
        return { urn, result };
      };
      return {
        dryRun,
        services,
        hooks,
        thing: (name, inputs, options) => declare("managed", "mem:index:Thing", name, inputs, options),
        named: (name, inputs, options) => declare("managed", "mem:index:Named", name, inputs, options),
        external: (name, id, options) => declare("external", "mem:index:Thing", name, {}, { id, ...options }),
        ephemeral: (name) => declare("ephemeral", "mem:ephemeral:Token", name),
        component: (name, options) => declare("component", options?.type ?? "test:index:Group", name, {}, options),
        provider: (name, config, options) => declare("provider", "pulumi:providers:mem", name, config, options),
        /** An `apply` callback on an input. */
        when(input, callback, at = "index.ts:1:1") {
          const waitedOn = input.resources.map(({ urn }) => urn);
          const entered = input.value().then((value) => {
            if (value === UNKNOWN) ending.skipped.push({ at, waitedOn });
            else return callback(value, within([...(awaited ?? []), ...waitedOn]));
          });
          work.push(entered);
        },
        export(key, input, urn = root) {
          const dependencies = input.resources.map(({ urn }) => urn);
          work.push(
            input.value().then((value) => send({ kind: "outputs", urn, outputs: { [key]: value }, dependencies })),
          );
        },
      };
    };

    (async () => {
      await program(within(undefined));
      await stack;
      while (work.length > 0) await Promise.all(work.splice(0));
      end({ complete: true });
    })().catch((error) => end({ problems: [{ code: "program_failed", message: error.message }] }));

    return {
      async *[Symbol.asyncIterator]() {
        while (!ended || queue.length > 0) {
          if (queue.length > 0) yield* queue.splice(0);
          else {
            const { promise, resolve } = Promise.withResolvers();
            wake = resolve;
            await promise;
          }
        }
      },
      ending: () => (untracked ? { ...ending, skipped: "untracked" } : ending),
      hook: async (name, args, previewed) => (previewed ? undefined : hooks[name](args)),
      close: async () => end({}),
    };
  };
  return { ...names, stamp: {}, run, runs };
}
