import { keepSecrecy } from "../engine/secrecy.ts";
import { locateProvider } from "../install/locate.ts";
import { CairnError, messageOf, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { Limiter } from "../model/limiter.ts";
import { makeUrn, providerType } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { providerConfig, type StackConfig } from "../project/config.ts";
import type { Project } from "../project/project.ts";
import type { TypeSchema } from "../schema/types.ts";
import { fromProgram } from "../terraform/from-program.ts";
import { kindOf } from "../terraform/instance.ts";
import { startTerraformProvider } from "../terraform/provider.ts";
import { loadSchema } from "../terraform/schema-cache.ts";
import { toProperties } from "../terraform/to-program.ts";
import { mirrorFinder } from "./mirrors.ts";
import { addressOf, type TfInstance } from "./read-tfstate.ts";
import type { Adopted } from "./tfstate-stack.ts";

const AT_ONCE = 8;

/** The part of a workspace that adopting objects takes. */
interface Workspace {
  project: Project;
  stack: string;
  options: { emit: Emit; stop: AbortSignal; secrets: KnownSecrets; parallel?: number };
}

/**
 * Has one provider upgrade its objects and work out their inputs. It is asked to plan, never to read or change.
 * @throws the faults of all the objects together.
 */
export async function adoptAll(
  workspace: Workspace,
  stackConfig: StackConfig,
  pkg: string,
  instances: TfInstance[],
): Promise<Adopted[]> {
  const { project, stack, options } = workspace;
  const warn = (message: string): void => options.emit({ event: "log", severity: "warning", message });
  const { origin, path: binary } = await locateProvider(project, pkg, { ...options, install: true });
  const schema = await loadSchema({ pkg, binary });
  const tokens = new Map(Object.values(schema.index.resources).map(({ name, token }) => [name, token]));
  const urnOf = (type: string, name: string): string => makeUrn({ stack, project: project.name, type, name });
  const provider = await startTerraformProvider({ pkg, binary, cwd: project.root, emit: options.emit });
  await using _ = { [Symbol.asyncDispose]: () => provider.close() };

  // Settings that fail their check are not recorded: only the check marks which of them are secret.
  let config: PropertyMap = {};
  try {
    config = await provider.checkConfig(urnOf(providerType(pkg), "default"), providerConfig(project, stackConfig, pkg));
    options.secrets.learn(config);
    await provider.configure(urnOf(providerType(pkg), "default"), config);
  } catch (error) {
    warn(
      `${pkg} could not be configured, so the printed inputs are not known to plan no change. Set its config (\`cairn config set ${pkg}:KEY VALUE\`), and import again with --force. The cause: ${messageOf(error)}`,
    );
  }
  const aliases = [...new Set(instances.flatMap((instance) => instance.provider.alias ?? []))];
  const aliasConfig = aliases.length > 0 ? typedConfig(schema.config(), config) : {};
  if (aliases.length > 0 && schema.config().fields.length > 0) {
    warn(
      `A state holds no provider settings, so the program gives ${aliases.map((alias) => `${pkg}.${alias}`).join(", ")} those of the default instance. Correct them before \`cairn up\`.`,
    );
  }

  const limiter = new Limiter(options.parallel ?? AT_ONCE);
  const mirrorsOf = mirrorFinder(instances);
  const problems: Problem[] = [];
  const adopt = async (instance: TfInstance): Promise<Adopted[]> => {
    options.stop.throwIfAborted();
    try {
      const type = tokens.get(instance.type);
      if (type === undefined) {
        const message = `${origin.source} ${origin.version} has no resource type ${instance.type}`;
        throw new CairnError({ code: "unknown_type", message, hint: "Use the version that wrote the state." });
      }
      const fields = schema.resource(instance.type)?.fields ?? [];
      const mirrors = mirrorsOf(instance, fields);
      const found = await provider.adopt({ urn: urnOf(type, instance.name), type }, instance.stored, mirrors);
      // A reference to a mirror would follow whatever the object has, and enforce nothing.
      const computed = fields.filter(
        (field) =>
          field.computed &&
          !field.fields &&
          field.type === "string" &&
          field.deprecated === undefined &&
          !mirrors.has(field.name),
      );
      const served = { pkg, origin, config: instance.provider.alias === undefined ? config : aliasConfig };
      return [{ instance, type, ...found, computed: computed.map((field) => field.key), provider: served }];
    } catch (error) {
      problems.push(...problemsOf(error).map((one) => ({ ...one, message: `${addressOf(instance)}: ${one.message}` })));
      return [];
    }
  };
  const adopted = await Promise.all(instances.map((instance) => limiter.run(() => adopt(instance))));
  throwProblems(problems);
  return adopted.flat();
}

/** Stack config is all text; a program must give each setting its own type. */
function typedConfig(schema: TypeSchema, config: PropertyMap): PropertyMap {
  if (Object.keys(config).length === 0) return config;
  const { shape } = kindOf(schema);
  const typed = Object.entries(toProperties(shape, fromProgram(shape, config, { jsonText: true, partial: true })));
  return keepSecrecy(config, Object.fromEntries(typed.filter(([key]) => Object.hasOwn(config, key))));
}
