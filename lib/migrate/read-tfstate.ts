import { CairnError } from "../model/errors.ts";
import { type PropertyMap, secret, setKey } from "../model/value.ts";
import type { Field } from "./field.ts";

/** One object of a managed resource. */
export interface TfInstance {
  /** Its module instances, outermost first, such as `net["eu"]`. */
  modules: string[];
  type: string;
  /** With its `count` or `for_each` key: `web[0]`. */
  name: string;
  /** The address that dependencies use, which has no keys: `module.net.aws_subnet.web`. */
  block: string;
  provider: TfProvider;
  dependencies: string[];
  tainted: boolean;
  /** It was replaced, and awaits its delete. */
  deposed: boolean;
  createBeforeDestroy: boolean;
  skipDestroy: boolean;
  /** Its entry in the file, for its provider to read. */
  stored: PropertyMap;
}

interface TfProvider {
  /** With its host: `registry.opentofu.org/hashicorp/aws`. */
  source: string;
  /** What tells this configuration from the root module's default one, which has none. */
  alias?: string;
  /** The same in its parts. `key` is such as `["eu"]`, or empty. */
  block: { modules: string[]; alias?: string; key: string };
}

interface TfState {
  instances: TfInstance[];
  outputs: PropertyMap;
}

const KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const MODULE = new RegExp(String.raw`module\.([^.[\]]+)(${KEY})?(?:\.|$)`, "gy");
const PROVIDER = new RegExp(String.raw`^(.*?)provider\["([^"]+)"\](?:\.([^.[\]]+))?(${KEY})?$`, "s");

export function isTfState(document: Field): boolean {
  return ["terraform_version", "lineage", "encrypted_data"].some((key) => document.get(key).present);
}

/** @throws `unsupported_state_file`, `invalid_state_file` */
export function readTfState(document: Field): TfState {
  checkFormat(document);
  const state: TfState = { instances: [], outputs: {} };
  const addresses = new Set<string>();
  for (const resource of document.get("resources").list()) {
    const steps = readModules(resource.get("module"));
    const [type, name] = [resource.get("type").text(), resource.get("name").text()];
    const prefix = steps.map((step) => `module.${step.name}.`).join("");
    // A data source owns nothing, and what depends on it lists its dependencies too.
    if (resource.get("mode").oneOf("managed", "data", "ephemeral") !== "managed") continue;
    for (const entry of resource.get("instances").list()) {
      const instance: TfInstance = {
        modules: steps.map((step) => step.name + step.key),
        type,
        name: name + (entry.get("index_key").present ? `[${JSON.stringify(entry.get("index_key").value)}]` : ""),
        block: `${prefix}${type}.${name}`,
        provider: readProvider((entry.get("provider").present ? entry : resource).get("provider")),
        dependencies: entry
          .get("dependencies")
          .list()
          .map((address) => address.text()),
        tainted: entry.get("status").value === "tainted",
        deposed: entry.get("deposed").maybe((key) => key.text()) !== undefined,
        createBeforeDestroy: entry.get("create_before_destroy").flag(),
        skipDestroy: entry.get("skip_destroy").flag(),
        stored: checkedEntry(entry),
      };
      if (!instance.deposed) {
        if (addresses.has(addressOf(instance))) entry.fail(`is a second object at ${addressOf(instance)}`);
        addresses.add(addressOf(instance));
      }
      state.instances.push(instance);
    }
  }
  for (const [name, output] of document.get("outputs").entries()) {
    const value = output.get("value").value ?? null;
    setKey(state.outputs, name, output.get("sensitive").flag() ? secret(value) : value);
  }
  return state;
}

/** An instance as Terraform names it. */
export function addressOf(instance: TfInstance): string {
  return [...instance.modules.map((step) => `module.${step}`), instance.type, instance.name].join(".");
}

function checkFormat(document: Field): void {
  const refuse = (message: string, hint: string): never => {
    throw new CairnError({ code: "unsupported_state_file", message, hint });
  };
  if (document.get("encrypted_data").present) {
    refuse("the state file is encrypted by OpenTofu", "Import what `tofu state pull` prints.");
  }
  if (document.get("format_version").present) {
    refuse("the file is from `show -json`, and is not a state", "Import what `terraform state pull` prints.");
  }
  const version = document.get("version").number();
  if (version === 4) return;
  refuse(
    `the file is a Terraform state of version ${version}, and Cairn reads version 4`,
    version < 4 ? "Apply once with Terraform 0.13 or later, which upgrades it." : "Use a newer Cairn.",
  );
}

function checkedEntry(entry: Field): PropertyMap {
  entry.get("schema_version").maybe((version) => version.number());
  entry.get("private").maybe((bytes) => bytes.text());
  if (!entry.get("attributes").present && !entry.get("attributes_flat").present) entry.fail("has no attributes");
  entry.get("attributes").map();
  for (const [, value] of entry.get("attributes_flat").entries()) value.text();
  for (const step of entry
    .get("sensitive_attributes")
    .list()
    .flatMap((path) => path.list())) {
    if (step.get("type").oneOf("get_attr", "index") === "get_attr") step.get("value").text();
    else if (!step.get("value").get("value").present) step.fail("has no index");
  }
  return entry.map();
}

function readModules(field: Field): { name: string; key: string }[] {
  const address = field.maybe(() => field.text()) ?? "";
  const steps = [...address.matchAll(MODULE)];
  if (steps.map(([whole]) => whole).join("") !== address) field.fail("is not a module address");
  return steps.map(([, name = "", key = ""]) => ({ name, key }));
}

function readProvider(field: Field): TfProvider {
  const [, module = "", source, alias, key = ""] = PROVIDER.exec(field.text()) ?? [];
  if (source === undefined) field.fail("does not name a provider's source, as Terraform 0.13 and later do");
  const modules = readModules(field.holding(module)).map((step) => step.name + step.key);
  const name = [...modules, ...(alias === undefined ? [] : [alias])].join(".") + key;
  return { source, alias: name || undefined, block: { modules, alias, key } };
}
