import type { Provider } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import { describeUrn } from "../model/urn.ts";
import type { Waits } from "../os/waits.ts";

/** The calls that the run's progress does not show as steps, each with its verb for a message about a long wait. */
const CALLS: Partial<Record<keyof Provider, string>> = {
  checkConfig: "check",
  configure: "configure",
  plan: "plan",
  read: "read",
  import: "look up",
  invoke: "answer",
  recoverCreate: "look for",
  open: "open",
  construct: "construct",
  call: "answer",
};

type Subject = string | { urn?: string; name?: string; token?: string };

/** The same provider, whose slow calls are named while they last. */
export function watched(provider: Provider, pkg: string, waits: Waits, emit: Emit): Provider {
  const configure = provider.configure.bind(provider);
  provider.configure = (...args) => {
    emit({ event: "configuring", done: false });
    return configure(...args).finally(() => emit({ event: "configuring", done: true }));
  };
  const methods = provider as unknown as Record<string, ((...args: [Subject]) => Promise<unknown>) | undefined>;
  for (const [name, verb] of Object.entries(CALLS)) {
    const call = methods[name]?.bind(provider);
    if (call)
      methods[name] = (...args) =>
        waits.during(() => `the provider ${pkg} to ${verb} ${named(args[0])}`, call(...args));
  }
  return provider;
}

function named(subject: Subject): string {
  const text = typeof subject === "string" ? subject : (subject.urn ?? subject.token ?? subject.name ?? "a call");
  return text.startsWith("urn:") ? describeUrn(text) : text;
}
