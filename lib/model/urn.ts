import { CairnError } from "./errors.ts";

/** A resource's identity, in Pulumi's form: `urn:pulumi:STACK::PROJECT::PARENTTYPE$TYPE::NAME`. */
export type Urn = string;

export interface UrnParts {
  stack: string;
  project: string;
  /** The types of the ancestors and of the resource, joined by `$`. */
  qualifiedType: string;
  type: string;
  name: string;
}

export const STACK_TYPE = "pulumi:pulumi:Stack";
export const STACK_REFERENCE_TYPE = "pulumi:pulumi:StackReference";
export const STASH_TYPE = "pulumi:index:Stash";
export const COMMAND_TYPE = "builtin:index:Command";
const PREFIX = "urn:pulumi:";
const PROVIDER_PREFIX = "pulumi:providers:";

/** The URN of a resource. The stack, as a parent, adds nothing to the type. */
export function makeUrn(parts: { stack: string; project: string; type: string; name: string; parent?: Urn }): Urn {
  const above = parts.parent ? parseUrn(parts.parent).qualifiedType : STACK_TYPE;
  const type = above === STACK_TYPE ? parts.type : `${above}$${parts.type}`;
  return `${PREFIX}${parts.stack}::${parts.project}::${type}::${parts.name}`;
}

/** The URN of the root resource, which holds the stack's outputs. */
export function stackUrn(stack: string, project: string): Urn {
  return makeUrn({
    stack,
    project,
    type: STACK_TYPE,
    name: `${project}-${stack}`,
  });
}

const URN_START = /^urn:pulumi:.*?::.*?::.*?::/s;

export function isUrn(text: string): boolean {
  return URN_START.test(text);
}

/** @throws `invalid_urn`. A name may itself contain `::`. */
export function parseUrn(urn: Urn): UrnParts {
  const first = urn.indexOf("::");
  const second = first < 0 ? -1 : urn.indexOf("::", first + 2);
  const third = second < 0 ? -1 : urn.indexOf("::", second + 2);
  if (third < 0 || !urn.startsWith(PREFIX)) {
    throw new CairnError({
      code: "invalid_urn",
      message: `${JSON.stringify(urn)} is not a URN`,
      hint: "A URN reads urn:pulumi:STACK::PROJECT::TYPE::NAME.",
    });
  }
  const qualifiedType = urn.slice(second + 2, third);
  return {
    stack: urn.slice(PREFIX.length, first),
    project: urn.slice(first + 2, second),
    qualifiedType,
    type: qualifiedType.slice(qualifiedType.lastIndexOf("$") + 1),
    name: urn.slice(third + 2),
  };
}

export function providerType(pkg: string): string {
  return PROVIDER_PREFIX + pkg;
}

export function isProviderType(type: string): boolean {
  return type.startsWith(PROVIDER_PREFIX);
}

/** Whether it is a provider instance that no program declares. */
export function isDefaultProvider(urn: Urn): boolean {
  if (!urn.includes("::default")) return false;
  const { type, name } = parseUrn(urn);
  return isProviderType(type) && /^default(_\d.*)?$/.test(name);
}

/** Whether it is the stack or a default provider: everything hangs on those, and no program declares them. */
export function isImplicit({ type, urn }: { type: string; urn: Urn }): boolean {
  return type === STACK_TYPE || isDefaultProvider(urn);
}

/** The package that serves a resource type, a function token or a provider type. */
export function packageOf(token: string): string {
  if (isProviderType(token)) return token.slice(PROVIDER_PREFIX.length);
  const end = token.indexOf(":");
  return end < 0 ? token : token.slice(0, end);
}

const shortTypes = new Map<string, string>();

/** A type as a program spells it: `random:index/password:Password` is `random.Password`. */
export function shortType(type: string): string {
  if (!shortTypes.has(type)) shortTypes.set(type, shorten(type));
  return shortTypes.get(type) as string;
}

function shorten(type: string): string {
  if (isProviderType(type)) return `${packageOf(type)}.Provider`;
  const [pkg, module, name, ...rest] = type.split(":");
  if (module === undefined || name === undefined || rest.length > 0) return type;
  const folder = module.split("/", 1)[0];
  return folder === "index" || folder === "" || folder === pkg ? `${pkg}.${name}` : `${pkg}.${folder}.${name}`;
}

/** A resource as messages name it: `random.Password "db"`. */
export function describeUrn(urn: Urn): string {
  if (!isUrn(urn)) return urn;
  const { type, name } = parseUrn(urn);
  return `${shortType(type)} ${JSON.stringify(name)}`;
}
