/** Between the monitor's own messages and Pulumi's on the wire. */
import type { Alias } from "../model/goal.ts";
import type { ResourceOptions } from "./messages.ts";
import type { Message } from "./pulumi-wire.ts";

/** `RegisterResourceResponse.result`. */
export const RESULT = { success: 0, failed: 1, skipped: 2 } as const;

type WireOptions = Message<"TransformResourceOptions">;

export function aliasToWire(alias: Alias): Message<"Alias"> {
  if (typeof alias === "string") return { urn: alias };
  const { parent, ...spec } = alias;
  return { spec: parent === null ? { ...spec, noParent: true } : { ...spec, parentUrn: parent } };
}

function aliasFromWire({ urn, spec = {} }: Message<"Alias">): Alias {
  if (urn) return urn;
  const { parentUrn, noParent, ...rest } = spec;
  return withoutEmpty({ ...rest, parent: noParent ? null : parentUrn });
}

export function optionsToWire({ dependencies, aliases, ...rest }: ResourceOptions): WireOptions {
  return { ...rest, dependsOn: dependencies, aliases: aliases?.map(aliasToWire) };
}

export function optionsFromWire({ dependsOn, aliases, customTimeouts, ...rest }: WireOptions = {}): ResourceOptions {
  return withoutEmpty({
    ...rest,
    dependencies: dependsOn,
    aliases: aliases?.map(aliasFromWire),
    customTimeouts: customTimeouts && withoutEmpty(customTimeouts),
  });
}

/** Some encoders write an empty string where the field is not set. */
export function withoutEmpty<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined && value !== "")) as T;
}
