/**
 * `cairn/yaml`: Kubernetes' manifests from a file of many documents.
 *
 *     const app = declareManifests(kubernetes.Manifest, "app.yaml", { provider });
 *     export const port = app["Service/shop/web"].object.spec.ports[0].port;
 */
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { LineCounter, parseAllDocuments } from "yaml";
import { messageOf } from "../model/errors.ts";
import { secret } from "./combinators.ts";
import { SdkError } from "./errors.ts";
import type { Untyped } from "./input-types.ts";
import { mergeOptions } from "./merge-options.ts";
import type { CustomResourceOptions } from "./option-types.ts";
import type { Resource } from "./resource.ts";
import { currentStore } from "./store.ts";

export type Manifest = Record<string, Untyped>;

export interface ManifestOptions extends CustomResourceOptions {
  /** Goes before the name of each resource. */
  prefix?: string;
  /** More arguments for a manifest's resource, such as `computedFields` or `wait`. */
  args?(manifest: Manifest): object | undefined;
}

/**
 * The documents of a file, read as `kubectl` reads them: as YAML 1.1, without the empty ones, and with the items of a
 * `List` in its place. A relative path starts at the project's directory.
 */
export function readDocuments(file: string): Manifest[] {
  let text: string;
  try {
    const bytes = readFileSync(resolve(currentStore().options.rootDirectory, file));
    const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw new SdkError({ code: "unreadable_file", message: `cannot read ${file}: ${messageOf(error)}` });
  }
  return parseDocuments(text, file);
}

/** The same for text. `source` names it in errors. */
export function parseDocuments(text: string, source = "the YAML text"): Manifest[] {
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text, {
    version: "1.1",
    lineCounter,
    prettyErrors: false,
    // Kubernetes has dates, and times such as 12:30, as text.
    customTags: (tags) =>
      tags.filter(
        (tag) =>
          typeof tag === "string" || !(tag.tag.endsWith(":timestamp") || ("format" in tag && tag.format === "TIME")),
      ),
  });
  return documents.flatMap((document) => {
    const refuse = (message: string, offset: number): never => {
      const { line, col } = lineCounter.linePos(offset);
      throw new SdkError({ code: "invalid_input", message, at: `${source}:${line}:${col}` });
    };
    const [error] = document.errors;
    if (error) refuse(error.message, error.pos[0]);
    const value = document.toJS();
    if (value === null) return [];
    if (typeof value !== "object" || Array.isArray(value)) refuse("a document must be a map", document.range[0]);
    return /List$/.test(value.kind) && Array.isArray(value.items) ? value.items : [value];
  });
}

/**
 * Declares one resource for each manifest, named `Kind/name` or `Kind/namespace/name`, and gives them by that name.
 * Each depends on its Namespace and on the CustomResourceDefinition of its kind, if those are among them. A Secret's
 * values are secret.
 */
export function declareManifests<T extends Resource>(
  type: new (name: string, args: Untyped, opts?: CustomResourceOptions) => T,
  source: string | Manifest[],
  { prefix = "", args, ...options }: ManifestOptions = {},
): Record<string, T> {
  const manifests = typeof source === "string" ? readDocuments(source) : source;
  const comesFirst = ({ kind }: Manifest): boolean => kind === "Namespace" || kind === "CustomResourceDefinition";
  const declared: Record<string, T> = Object.create(null);
  const definitions = new Map<string, T>();
  for (const manifest of [...manifests.filter(comesFirst), ...manifests.filter((one) => !comesFirst(one))]) {
    const { apiVersion, kind, metadata, spec } = manifest;
    const parts = [kind, metadata?.namespace ?? [], metadata?.name].flat();
    if ([apiVersion, ...parts].some((part) => typeof part !== "string")) {
      const where = `document ${manifests.indexOf(manifest) + 1}${typeof source === "string" ? ` of ${source}` : ""}`;
      const message = `${where} needs an apiVersion, a kind and a metadata.name, and those and its namespace as plain text`;
      throw new SdkError({ code: "invalid_input", message });
    }
    const needs = [declared[`Namespace/${metadata.namespace}`], definitions.get(`${apiVersion.split("/")[0]}/${kind}`)];
    const opts = mergeOptions(options, { dependsOn: needs.filter((one) => one !== undefined) });
    const resource = new type(prefix + parts.join("/"), { manifest: asDeclared(manifest), ...args?.(manifest) }, opts);
    declared[parts.join("/")] = resource;
    if (kind === "CustomResourceDefinition") definitions.set(`${spec?.group}/${spec?.names?.kind}`, resource);
  }
  return declared;
}

/** The provider refuses `status`, and never gets `stringData` back from the server. */
function asDeclared({ status: _status, ...manifest }: Manifest): Manifest {
  if (manifest.kind !== "Secret" || manifest.apiVersion !== "v1") return manifest;
  const { stringData, data, ...rest } = manifest;
  const encoded = Object.entries(stringData ?? {}).map(([key, text]) => [
    key,
    Buffer.from(String(text)).toString("base64"),
  ]);
  const entries = [...Object.entries(data ?? {}), ...encoded].map(([key, value]) => [key, secret(value)]);
  return entries.length > 0 ? { ...rest, data: Object.fromEntries(entries) } : rest;
}
