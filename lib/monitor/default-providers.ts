import { CairnError } from "../model/errors.ts";
import { isProviderType, packageOf } from "../model/urn.ts";

const KEY = "pulumi:disable-default-providers";

/**
 * Enforces Pulumi's setting that keeps a resource or a call from falling into whatever account the environment
 * names. `provider` is the explicit instance, if there is one.
 * @throws `default_provider_disabled` or `invalid_config`
 */
export function checkDefaultProvider(
  config: Record<string, string>,
  token: string,
  provider: string | undefined,
): void {
  const setting = config[KEY];
  if (!setting || provider || isProviderType(token)) return;
  const pkg = packageOf(token);
  if (pkg === "pulumi" || !packagesIn(setting).some((name) => name === "*" || name === pkg)) return;
  throw new CairnError({
    code: "default_provider_disabled",
    message: `${token} has no explicit provider, and ${KEY} rules out the default one of ${pkg}`,
    hint: "Give it the option provider.",
  });
}

function packagesIn(setting: string): unknown[] {
  try {
    const list: unknown = JSON.parse(setting);
    if (Array.isArray(list)) return list;
  } catch {
    // Text that is no JSON is as wrong as JSON that is no list.
  }
  throw new CairnError({ code: "invalid_config", message: `${KEY} must be a list of package names, such as ["aws"]` });
}
