/** The parts of Pulumi's API that Cairn leaves out. Importing one is harmless; using it throws by name. */
import { leftOut } from "./errors.ts";

const USE_PROVIDER = 'Write a provider module with "cairn/provider", or run with --sdk installed under node.';

/** What a call, a `new` or a subclass's constructor meets. */
export type LeftOut = never;

export function missing(name: string, hint: string): LeftOut {
  function refuse(): never {
    throw leftOut(name, hint);
  }
  // Static members, such as `LocalWorkspace.create`, throw too.
  const get = (target: object, key: string | symbol): unknown =>
    typeof key === "symbol" || key in target || key === "then" || key.startsWith("__")
      ? Reflect.get(target, key)
      : refuse;
  return new Proxy(refuse, { get }) as never;
}

function namespace(name: string, hint: string, members: string[]): Record<string, LeftOut> {
  const listed = Object.fromEntries(members.map((member) => [member, missing(`${name}.${member}`, hint)]));
  return new Proxy(listed, {
    get: (target, key) =>
      typeof key === "symbol" || key in target || /^(then$|toJSON$|__)/.test(key)
        ? Reflect.get(target, key)
        : missing(`${name}.${key}`, hint),
  });
}

/** Throws when used: write a provider module with `cairn/provider`. */
export const dynamic: Record<string, LeftOut> = namespace("pulumi.dynamic", USE_PROVIDER, ["Resource"]);

/** Throws when used: run `cairn` with `--json`. */
export const automation: Record<string, LeftOut> = namespace(
  "pulumi.automation",
  "Run the cairn command with --json, or with --events FILE.",
  ["LocalWorkspace", "RemoteWorkspace", "Stack", "PulumiCommand", "fullyQualifiedStackName"],
);

/** Throws when used: write a provider module with `cairn/provider`. */
export const provider: Record<string, LeftOut> = namespace("pulumi.provider", USE_PROVIDER, ["main"]);

export const isGrpcError: LeftOut = missing("isGrpcError", "The embedded SDK does not use gRPC.");
