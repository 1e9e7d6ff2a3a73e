import { type Component, componentsOf, listsOwnComponents } from "./components.ts";
import type { Bundle } from "./container.ts";

/** CycloneDX takes only SPDX's own identifiers as an `id`. Any other licence is given by `name`. */
const SPDX_IDS = new Set(
  `0BSD AGPL-3.0 AGPL-3.0-only AGPL-3.0-or-later Apache-2.0 Artistic-2.0 BSD-2-Clause BSD-3-Clause BUSL-1.1 BlueOak-1.0.0
  CC-BY-3.0 CC-BY-4.0 CC0-1.0 EPL-2.0 GPL-2.0 GPL-2.0-only GPL-2.0-or-later GPL-3.0 GPL-3.0-only GPL-3.0-or-later ISC
  LGPL-2.0-or-later LGPL-2.1 LGPL-2.1-only LGPL-2.1-or-later LGPL-3.0 LGPL-3.0+ LGPL-3.0-only LGPL-3.0-or-later MIT MIT-0
  MPL-2.0 Python-2.0 Unlicense WTFPL Zlib`.split(/\s+/),
);

/** A bundle's bill of materials in CycloneDX 1.6. It holds no time, so one bundle always gives the same document. */
export function sbomOf(bundle: Bundle): object {
  const { project, release, platform } = bundle.manifest;
  const components = componentsOf(bundle);
  const refs = (...kinds: Component["kind"][]): string[] =>
    components.filter(({ kind }) => kinds.includes(kind)).map(refOf);
  const [cairn] = refs("cairn");
  return {
    $schema: "http://cyclonedx.org/schema/bom-1.6.schema.json",
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    serialNumber: bundle.id.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "urn:uuid:$1-$2-8$3-8$4-$5"),
    version: 1,
    metadata: {
      component: {
        type: "application",
        "bom-ref": "bundle",
        name: project,
        version: release,
        properties: [property("id", bundle.id), property("platform", platform)],
      },
    },
    components: components.map(entryOf),
    dependencies: [
      { ref: "bundle", dependsOn: refs("cairn", "package", "provider", "module") },
      ...(listsOwnComponents(bundle) ? [{ ref: cairn, dependsOn: refs("runtime", "library") }] : []),
    ],
    // Nothing lists the libraries inside a provider, or all of those inside Bun.
    compositions: [{ aggregate: "incomplete", assemblies: refs("cairn", "provider") }],
  };
}

function property(name: string, value: string): object {
  return { name: `cairn:${name}`, value };
}

function refOf({ kind, name, version = "", sha256 }: Component): string {
  return `${kind}:${name}@${version}${sha256 ? `#${sha256.slice(0, 12)}` : ""}`;
}

function entryOf(component: Component): object {
  const { kind, name, version, source, sha256, sha512 } = component;
  const isNpm = kind === "library" || kind === "package";
  const path = name.split("/").map(encodeURIComponent).join("/");
  const hashes = Object.entries({ "SHA-256": sha256, "SHA-512": sha512 }).filter(([, content]) => content);
  return {
    type: kind === "cairn" || kind === "provider" ? "application" : "library",
    "bom-ref": refOf(component),
    name: kind === "provider" ? source : name,
    version,
    purl: isNpm ? `pkg:npm/${path}${version ? `@${encodeURIComponent(version)}` : ""}` : undefined,
    hashes: hashes.length > 0 ? hashes.map(([alg, content]) => ({ alg, content })) : undefined,
    licenses: licencesOf(component),
    properties: [property("kind", kind), ...(source ? [property("source", source)] : [])],
  };
}

function licencesOf({ licence, notices }: Component): object[] | undefined {
  if (licence === undefined) {
    if (notices.length === 0) return undefined;
    return [{ license: { name: "See the text", text: { content: notices.join("\n\n") } } }];
  }
  if (SPDX_IDS.has(licence)) return [{ license: { id: licence } }];
  const terms = licence.replace(/[()]/g, "").split(/ (?:AND|OR) /);
  return terms.every((term) => SPDX_IDS.has(term)) ? [{ expression: licence }] : [{ license: { name: licence } }];
}
