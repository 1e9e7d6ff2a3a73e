import type { Subject } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { parseUrn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { downgrade } from "../rpc/downgrade.ts";
import type { Namer } from "./autonaming.ts";
import type { Connection, ProviderResponse } from "./connection.ts";

/** What a plugin is told besides its configuration. */
export interface PluginSettings {
  origin?: ProviderOrigin;
  namer?: Namer;
  emit?: Emit;
}

/** A running provider, with what it has said of itself. Until it has, it accepts nothing special. */
export interface Instance extends PluginSettings {
  pkg: string;
  connection: Connection;
  abilities: ProviderResponse<"Configure">;
}

/** The properties in the form that the provider understands. */
export function toProvider({ abilities }: Instance, properties: PropertyMap): PropertyMap {
  return abilities.acceptSecrets && abilities.acceptResources ? properties : downgrade(properties, abilities);
}

/** The fields that name the resource in a request. */
export function naming({ urn, type }: Subject): { urn: string; type: string; name: string } {
  return { urn, type, name: parseUrn(urn).name };
}

/** The field of an object that tells whether the answer asked for a read before each plan. */
export function refreshWish({ refreshBeforeUpdate }: { refreshBeforeUpdate?: boolean }): {
  refreshBeforeUpdate?: true;
} {
  return refreshBeforeUpdate ? { refreshBeforeUpdate } : {};
}
