import { CairnError, problemsOf, throwProblems } from "../model/errors.ts";
import type { Urn } from "../model/urn.ts";
import { isMap, mapProperties, type PropertyMap, secret } from "../model/value.ts";
import { isError } from "./diagnostics.ts";
import { fromProgram } from "./from-program.ts";
import { digest, type Instance, kindOf, toWire } from "./instance.ts";
import { CAPABILITIES, call, METHODS } from "./protocol.ts";
import { markedInputs } from "./secrecy.ts";

/** Providers turn features on by the version of their host. This is the first with all that Cairn supports. */
const TERRAFORM_VERSION = "1.12.0";

/** To validate a configuration, the legacy SDK first checks the schema of every type. AWS takes seconds over that. */
const SLOW_FROM_TYPES = 500;

const CREDENTIAL_HEADER = /auth|cookie|token|secret|password|api[-_]?key/i;

/**
 * The configuration, with what is sensitive marked, once the provider has accepted it.
 *
 * The provider decides what is missing. The legacy SDK calls a setting required only while its environment variable
 * is unset, so `required` in the cached schema may be out of date.
 * @throws `invalid_input`
 */
export async function checkConfig(instance: Instance, urn: Urn, values: PropertyMap): Promise<PropertyMap> {
  const kind = kindOf(instance.schema.config());
  const { shape } = kind;
  const marked = markedInputs(shape, hideHeaders(values));
  const diagnostics = await instance.diagnose("Provider", kind, encodeConfig(instance, values, { partial: true }));
  // If something required is indeed missing, Cairn's own message is the clearer one.
  if (diagnostics.some(isError)) encodeConfig(instance, values, { partial: false });
  instance.check(diagnostics, { shape, values: marked }, urn, "invalid_input");
  return marked;
}

/** Only the headers that carry a credential: a secret is masked wherever it appears, and `application/json` is none. */
function hideHeaders(values: PropertyMap): PropertyMap {
  return mapProperties(values, (value, key) => {
    if (!/headers$/i.test(key)) return value;
    // Stack config may give the whole map as JSON text.
    if (typeof value === "string") return CREDENTIAL_HEADER.test(value) ? secret(value) : value;
    return isMap(value)
      ? mapProperties(value, (text, name) => (CREDENTIAL_HEADER.test(name) ? secret(text) : text))
      : value;
  });
}

/** A recorded configuration was valid once, but that can depend on the environment, so it is checked again. */
export async function configure(instance: Instance, urn: Urn, values: PropertyMap): Promise<void> {
  const { schema, plugin } = instance;
  const { shape } = kindOf(schema.config());
  if (shape.members.length > 0 && Object.keys(schema.index.resources).length < SLOW_FROM_TYPES) {
    await checkConfig(instance, urn, values);
  }
  const config = encodeConfig(instance, values, { partial: true });
  const request = { terraformVersion: TERRAFORM_VERSION, config, capabilities: CAPABILITIES };
  const { diagnostics } = await call(plugin, METHODS.configure, request);
  instance.check(diagnostics, { shape, values }, urn);
  instance.configuration = digest(config.msgpack);
}

function encodeConfig(
  { schema, plugin }: Instance,
  values: PropertyMap,
  { partial }: { partial: boolean },
): { msgpack: Buffer } {
  const { shape } = kindOf(schema.config());
  try {
    return toWire(shape, fromProgram(shape, values, { jsonText: true, partial }));
  } catch (error) {
    const within = `in the configuration of the provider ${plugin.pkg}`;
    if (error instanceof CairnError) {
      throwProblems(problemsOf(error).map((problem) => ({ ...problem, message: `${within}, ${problem.message}` })));
    }
    throw error;
  }
}
