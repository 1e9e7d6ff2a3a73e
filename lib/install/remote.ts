import { CairnError } from "../model/errors.ts";
import { isMap, type PropertyMap, type Value } from "../model/value.ts";
import type { HttpClient } from "./http.ts";
import type { PlatformHashes } from "./lock-file.ts";
import type { Platform } from "./platform.ts";
import { describe, type Requirement } from "./requirement.ts";

/** A service that offers one provider's archives. */
export interface Remote {
  /** For messages. It holds no credential. */
  name: string;
  client: HttpClient;
  /** @throws `provider_not_found` */
  versions(): Promise<Listed[]>;
  /** @throws `platform_mismatch`, `provider_incompatible`, `invalid_signature` */
  release(version: string, platform: Platform): Promise<Release>;
}

export interface Listed {
  version: string;
  /** Whether it speaks a protocol that Cairn does, as far as the listing tells. */
  usable: boolean;
}

export interface Release {
  url: URL;
  /** For every platform that the service tells of. */
  hashes: PlatformHashes;
  /** The ID of the key that signed them. */
  signer?: string;
}

export function notForPlatform(what: string, remote: string, platform: Platform, offered: Platform[]): CairnError {
  const others = offered.length > 0 ? `, only for ${offered.toSorted().join(", ")}` : "";
  return new CairnError({
    code: "platform_mismatch",
    message: `${remote} has no package of ${what} for the platform ${platform}${others}`,
  });
}

export function notFound(requirement: Requirement, remote: string): CairnError {
  return new CairnError({
    code: "provider_not_found",
    message: `${remote} does not have the provider ${describe(requirement)}`,
    hint: "Check the spelling of its source. A private one may need a token.",
  });
}

/** A server's answer may have any shape: what is not as the protocol says reads as empty. */
export function mapIn(value: Value | undefined): PropertyMap {
  return isMap(value) ? value : {};
}

export function listIn(value: Value | undefined): Value[] {
  return Array.isArray(value) ? value : [];
}

export function textsIn(value: Value | undefined): string[] {
  return listIn(value).filter((item) => typeof item === "string");
}
