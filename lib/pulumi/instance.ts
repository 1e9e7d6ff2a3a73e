import type { Subject } from "../engine/provider.ts";
import { parseUrn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { downgrade } from "../rpc/downgrade.ts";
import type { Connection, ProviderResponse } from "./connection.ts";

/** A running provider, with what it said of itself when it was configured. Until then it accepts nothing special. */
export interface Instance {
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
