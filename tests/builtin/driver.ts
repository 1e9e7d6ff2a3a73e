import { afterAll } from "bun:test";
import { join } from "node:path";
import { builtinProvider } from "../../lib/builtin/provider.ts";
import { directories } from "../support/project.ts";

/** A maker of built-in providers, each in a directory of its own, with the calls that the engine would make. */
export function drivers() {
  const opened = [];
  afterAll(() => Promise.all(opened.map((provider) => provider.close())));
  const directory = directories();
  return (root = directory()) => {
    const events = [];
    const provider = builtinProvider({ root, emit: (event) => events.push(event) });
    opened.push(provider);
    const subject = (name) => ({ type: `builtin:index:${name}`, urn: `urn:pulumi:dev::p::builtin:index:${name}::x` });
    const plan = (name, inputs, prior, more = {}) =>
      provider.plan({
        ...subject(name),
        inputs,
        declared: inputs,
        prior,
        ignore: [],
        ephemeral: [],
        seed: "",
        preview: false,
        claimHolder: () => undefined,
        ...more,
      });
    const attempt = async (name, inputs, prior, more = {}) =>
      provider.apply({ ...subject(name), plan: await plan(name, inputs, prior, more), prior, timeout: more.timeout });
    const succeed = ({ object, problems }) => {
      if (problems.length > 0) throw new Error(problems[0].message);
      return object;
    };
    return {
      root,
      events,
      provider,
      plan,
      attempt,
      path: (name) => join(root, name),
      apply: async (...args) => succeed(await attempt(...args)),
      remove: async (name, prior) => succeed(await provider.delete({ ...subject(name), prior })),
      read: (name, prior) => provider.read(subject(name), prior),
      adopt: (name, id, hints = {}) => provider.import(subject(name), id, hints),
      recoverCreate: (name, inputs) => provider.recoverCreate(subject(name), inputs),
    };
  };
}

/** The problems of a call that must fail. */
export function refusal(promise) {
  return promise.then(
    () => Promise.reject(new Error("the call was accepted")),
    (error) => error.problems ?? Promise.reject(error),
  );
}
