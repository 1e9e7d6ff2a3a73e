/** The `terraform` block, and `provider` blocks. */
import { bodyContent } from "../hcl/body.ts";
import { fail, type Range } from "../hcl/source.ts";
import type { Attribute, Block, Expression } from "../hcl/syntax.ts";
import { DEFAULT_REGISTRY, formatAddress, parseAddress } from "../project/provider-spec.ts";
import { parseConstraint } from "../project/versions.ts";
import { type Bodies, BUILT_IN_SOURCE, type Module, type ProviderBlock, type ProviderRequirement } from "./blocks.ts";
import { Arguments, constantText } from "./content.ts";
import { providerUse, repetitionOf } from "./decode-resource.ts";

/** The minor version of OpenTofu 1 whose language this is. */
const LANGUAGE_MINOR = 11;

export const PROVIDER_META: string[] = ["alias", "version", "for_each"];

/** The two public registries carry the same providers. Undefined if the text is no source. */
export function canonicalSource(source: string): string | undefined {
  const address = parseAddress(source);
  const host = address?.host === "registry.terraform.io" ? DEFAULT_REGISTRY : address?.host;
  return address && host !== undefined ? formatAddress({ ...address, host }) : undefined;
}

export function impliedSource(name: string): string {
  return name === "terraform" ? BUILT_IN_SOURCE : `hashicorp/${name.toLowerCase()}`;
}

export function decodeSettings(module: Module, block: Block, overrides: boolean): void {
  const own = Arguments.of(block, {
    attributes: ["required_version", "experiments", "language"],
    blocks: { required_providers: 0, backend: 1, cloud: 0, provider_meta: 1, encryption: 0 },
  });
  const [experiment] = own.items("experiments");
  if (experiment) fail(experiment.range, "Cairn has no language experiments");
  const wanted = own.text("required_version") ?? "";
  const least = [...wanted.matchAll(/(?:^|,)\s*(?:>=?|~>|=)?\s*v?(\d+)(?:\.(\d+))?/g)];
  if (least.some(([, major, minor]) => Number(major) > 1 || (major === "1" && Number(minor) > LANGUAGE_MINOR))) {
    const message = `it asks for version ${wanted}, and Cairn has the language of OpenTofu 1.${LANGUAGE_MINOR}`;
    module.notices.push({ message, range: own.required("required_version").range });
  }
  for (const { type, body, range } of own.all) {
    if (type === "backend" || type === "cloud") module.backend = range;
    if (type === "encryption")
      module.notices.push({ message: "the encryption block is not used: Cairn has keys of its own", range });
    if (type !== "required_providers") continue;
    const { attributes, blocks } = bodyContent(body);
    if (blocks[0]) fail(blocks[0].range, "required_providers holds no blocks", `Write ${blocks[0].type} = { … }.`);
    for (const attribute of attributes.values()) {
      if (module.requirements.has(attribute.name) && !overrides)
        fail(attribute.range, `the provider "${attribute.name}" is required twice`);
      module.requirements.set(attribute.name, decodeRequirement(attribute));
    }
  }
}

function decodeRequirement({ name, expression }: Attribute): ProviderRequirement {
  const requirement: ProviderRequirement = { source: impliedSource(name), aliases: [] };
  if (expression.kind !== "object") return { ...requirement, version: versionIn(expression) };
  for (const { key, value } of expression.items) {
    const field = constantText(key, "key");
    if (field === "version") requirement.version = versionIn(value);
    else if (field === "source") {
      const source = canonicalSource(constantText(value, "source") ?? "");
      requirement.source = source ?? fail(value.range, "this is not a provider source", "Write NAMESPACE/TYPE.");
    } else if (field === "configuration_aliases" && value.kind === "tuple") {
      requirement.aliases = value.items.flatMap((item) => providerUse(item).alias ?? []);
    } else fail(key.range, "a required provider has a source, a version and a list of configuration_aliases");
  }
  return requirement;
}

function versionIn(expression: Expression): string | undefined {
  const version = constantText(expression, "version");
  if (!version || parseConstraint(version)) return version || undefined;
  fail(expression.range, "this is not a version constraint", 'Write it like "3.9.0", "~> 3.9" or ">= 3.2, < 4.0".');
}

export function decodeProvider(name: string, bodies: Bodies, range: Range): ProviderBlock & { version?: string } {
  const own = new Arguments(bodies, range, { attributes: PROVIDER_META, open: "all" });
  const alias = own.text("alias");
  const repetition = repetitionOf(own);
  if (repetition && (repetition.kind !== "for_each" || alias === undefined))
    fail(repetition.expression.range, "a provider block can be repeated only by for_each, and only with an alias");
  const empty = own.all.length === 0 && [...own.attributes.keys()].every((key) => key === "alias" || key === "version");
  const version = own.expression("version");
  return { name, alias, range, bodies, repetition, empty, version: version && versionIn(version) };
}
