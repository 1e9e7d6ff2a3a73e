import { CairnError } from "../model/errors.ts";
import { isMap, MASK, type PropertyMap, reveal, rewrite, secret, setKey, type Value } from "../model/value.ts";
import { isEmpty, type YamlNode } from "./yaml.ts";

/** A secret as a config file holds it. */
type Secure = { secure: string };

export function isSecure(value: Value | undefined): value is Secure {
  return isMap(value) && typeof value.secure === "string" && Object.keys(value).length === 1;
}

/** The value with each encrypted part marked secret, but not opened. */
export function maskedSecure(value: Value): Value {
  return rewrite(value, (item) => (isSecure(item) ? secret(MASK) : undefined));
}

/** `namespace:name`. A bare name belongs to the project. Undefined if the text is no key. */
export function qualifyKey(project: string, key: string): string | undefined {
  // `aws:config:region` is Pulumi's older spelling of `aws:region`.
  const match = /^(?:([^:]+):(?:config:)?)?([^:]+)$/.exec(key);
  return match && !/\p{Cc}/u.test(key) ? `${match[1] ?? project}:${match[2]}` : undefined;
}

export function notAKey(key: string): string {
  return `${JSON.stringify(key)} is not a config key: write NAME or NAMESPACE:NAME`;
}

/** @throws `invalid_config_key` */
export function requireKey(project: string, key: string): string {
  const full = qualifyKey(project, key);
  if (full === undefined) throw new CairnError({ code: "invalid_config_key", message: notAKey(key) });
  return full;
}

/** A key's value: the text as it was typed, or a list or map. */
export function configValue(node: YamlNode): Value {
  return node.kind === "scalar" ? node.text : yamlValue(node);
}

/** Any node as data. */
export function yamlValue(node: YamlNode): Value {
  switch (node.kind) {
    case "scalar":
      return isEmpty(node) ? null : node.quoted ? node.text : typedScalar(node.text);
    case "list":
      return node.items.map(yamlValue);
    case "map": {
      const map: PropertyMap = {};
      for (const [key, { value }] of node.entries) setKey(map, key, yamlValue(value));
      return map;
    }
  }
}

/** Inside a list or map, text is a boolean or a number only if that prints as the same characters. */
export function typedScalar(text: string): string | number | boolean {
  if (text === "true" || text === "false") return text === "true";
  const number = Number(text);
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER && String(number) === text ? number : text;
}

/** The value as a program reads it: text, or JSON for a list or map. Secrets are opened. */
export function configText(value: Value): string {
  const plain = reveal(value);
  return typeof plain === "string" ? plain : JSON.stringify(plain);
}
