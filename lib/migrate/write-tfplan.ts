/** A plan in the form of `tofu show -json`, for the scanners and cost tools that read that. */
import { addressText, keyText } from "../blocks/address.ts";
import { toJsNumber } from "../hcl/number.ts";
import { kindOf } from "../hcl/types.ts";
import { CONCEALED, type Value as HclValue, isMapping, isSequence, isWhollyKnown, SENSITIVE } from "../hcl/value.ts";
import type { Change } from "../model/plan.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { isDefaultProvider, packageOf, parseUrn, type Urn } from "../model/urn.ts";
import { MASK, type PropertyMap, setKey, type Value } from "../model/value.ts";
import { defined } from "./field.ts";
import { type Placed, place, providerSource } from "./terraform-addresses.ts";

/** A change, or an output, with its sides as Terraform's values. */
export interface Sides {
  before?: HclValue;
  after?: HclValue;
}

export interface TfChange extends Sides {
  urn: Urn;
  type: string;
  change: Change;
  schemaVersion: number;
  provider: { urn: Urn; origin?: ProviderOrigin; settings: PropertyMap };
}

interface TfPlan {
  changes: TfChange[];
  outputs: Map<string, Sides & { changes: boolean }>;
  /** The provider's name for each type, by its token. */
  types: ReadonlyMap<string, string>;
  /** False if another round will have more to plan. */
  complete: boolean;
  errored: boolean;
  /** Masks the secrets in a text. */
  redact(text: string): string;
}

const VERSIONS = { format_version: "1.2", terraform_version: "1.11.0" };

export function writeTfPlan({ changes, outputs, types, complete, errored, redact }: TfPlan): object {
  const plain = (value: HclValue | undefined): Value => (value ? jsonOf(value, redact) : null);
  const placed = place(changes, types).sort((a, b) => (addressOf(a) < addressOf(b) ? -1 : 1));
  const earlier = ({ record: { change, type } }: Placed<TfChange>): string | undefined =>
    change.movedFrom && addressOf(place([{ urn: change.movedFrom, type }], types)[0] as Placed);
  const changeOf = (actions: string[], { before, after }: Sides): object => ({
    actions,
    before: plain(before),
    after: plain(after),
    after_unknown: after && !isWhollyKnown(after) ? unknownsOf(after) : {},
    before_sensitive: before ? marksOf(before) : false,
    after_sensitive: after ? marksOf(after) : false,
  });
  const valuesOf = (side: keyof Sides): object => ({
    outputs: Object.fromEntries(
      [...outputs].flatMap(([name, { [side]: value }]) =>
        value ? [[name, { sensitive: marksOf(value) === true, value: plain(value) }]] : [],
      ),
    ),
    root_module: moduleOf(
      placed.filter(({ record }) => record[side] && !record.change.retired),
      0,
      (one) => ({
        ...subjectOf(one),
        schema_version: one.record.schemaVersion,
        values: plain(one.record[side]),
        sensitive_values: marksOf(one.record[side] as HclValue),
      }),
    ),
  });
  return {
    ...VERSIONS,
    planned_values: valuesOf("after"),
    resource_changes: placed.map((one) => {
      const { change } = one.record;
      const importing = change.action === "import" ? { id: redact(change.id) } : undefined;
      return defined({
        ...subjectOf(one),
        previous_address: earlier(one),
        module_address: addressText(one.modules) || undefined,
        deposed: change.retired ? String(change.key).padStart(8, "0") : undefined,
        change: defined({ ...changeOf(actionsOf(change), one.record), importing }),
      });
    }),
    output_changes: Object.fromEntries(
      [...outputs].map(([name, sides]) => {
        const action = !sides.before ? "create" : !sides.after ? "delete" : sides.changes ? "update" : "no-op";
        const known = !sides.after || isWhollyKnown(sides.after);
        return [name, { ...changeOf([action], sides), ...(known && { after_unknown: false }) }];
      }),
    ),
    prior_state: { ...VERSIONS, format_version: "1.0", values: valuesOf("before") },
    configuration: configurationOf(placed),
    complete,
    errored,
  };
}

function actionsOf(change: Change): string[] {
  switch (change.action) {
    case "create":
    case "update":
    case "delete":
    case "forget":
      return [change.action];
    case "replace":
      if (change.retains) return ["create", "forget"];
      return change.order === "create-first" ? ["create", "delete"] : ["delete", "create"];
    default:
      return [change.action === "import" && change.updates ? "update" : "no-op"];
  }
}

function addressOf({ modules, type, own }: Placed): string {
  return [addressText(modules) || [], type, own.name + keyText(own.key)].flat().join(".");
}

function subjectOf(one: Placed<TfChange>): object {
  const { type, own, record } = one;
  const source = providerSource(record.provider.origin);
  return defined({
    address: addressOf(one),
    mode: "managed",
    type,
    name: own.name,
    index: own.key,
    provider_name: source,
  });
}

/** The resources at one depth of modules, and the modules below. */
function moduleOf(members: Placed<TfChange>[], depth: number, write: (one: Placed<TfChange>) => object): object {
  const deeper = members.filter(({ modules }) => modules.length > depth);
  const children = Map.groupBy(deeper, ({ modules }) => addressText(modules.slice(0, depth + 1)));
  return defined({
    resources: members.filter(({ modules }) => modules.length === depth).map(write),
    child_modules:
      children.size > 0
        ? [...children].map(([address, inner]) => ({ address, ...moduleOf(inner, depth + 1, write) }))
        : undefined,
  });
}

/** Only which instance serves what, and its plain settings: cost tools read the region there. */
function configurationOf(placed: Placed<TfChange>[]): object {
  const providers: Record<string, object> = {};
  const keyOf = ({ urn, origin, settings }: TfChange["provider"]): string => {
    const [name, alias] = [packageOf(parseUrn(urn).type), isDefaultProvider(urn) ? undefined : parseUrn(urn).name];
    const key =
      alias === undefined || alias === name ? name : alias.startsWith(`${name}.`) ? alias : `${name}.${alias}`;
    const expressions = Object.entries(settings).map(([setting, value]) => [setting, { constant_value: value }]);
    const config = { name, full_name: providerSource(origin), expressions: Object.fromEntries(expressions) };
    setKey(providers, key, key === name ? config : { ...config, alias: key.slice(name.length + 1) });
    return key;
  };
  const blocksOf = (members: Placed<TfChange>[], depth: number): object => {
    const own = members.filter(({ modules }) => modules.length === depth);
    const calls = Map.groupBy(
      members.filter(({ modules }) => modules.length > depth),
      ({ modules }) => modules[depth]?.name.slice("module.".length),
    );
    const blocks = new Map(
      own.map(({ type, own: { name }, record }) => [
        `${type}.${name}`,
        { address: `${type}.${name}`, mode: "managed", type, name, provider_config_key: keyOf(record.provider) },
      ]),
    );
    const inner = [...calls].map(([name, group]) => [name, { module: blocksOf(group, depth + 1) }]);
    return { resources: [...blocks.values()], ...(inner.length > 0 && { module_calls: Object.fromEntries(inner) }) };
  };
  const root = blocksOf(placed, 0);
  return { provider_config: providers, root_module: root };
}

/** An unknown is left out of an object, and is null in a list. */
function jsonOf(value: HclValue, redact: (text: string) => string): Value {
  if (value.kind === "null" || value.kind === "unknown") return null;
  if (value.marks & (SENSITIVE | CONCEALED)) return MASK;
  if (isSequence(value)) return value.items.map((item) => jsonOf(item, redact));
  if (value.kind === "number") return toJsNumber(value.value);
  if (!isMapping(value)) return typeof value.value === "string" ? redact(value.value) : value.value;
  const known = [...value.entries].filter(([, item]) => item.kind !== "unknown");
  return Object.fromEntries(known.map(([key, item]) => [key, jsonOf(item, redact)]));
}

/** The value's structure, with what `leaf` gives for each part that it decides on. An object omits what is false. */
function outline(value: HclValue, leaf: (part: HclValue) => Value | undefined): Value {
  const decided = leaf(value);
  if (decided !== undefined) return decided;
  if (isSequence(value)) return value.items.map((item) => outline(item, leaf));
  if (!isMapping(value)) return false;
  const entries = [...value.entries].map(([key, item]) => [key, outline(item, leaf)]);
  return Object.fromEntries(entries.filter(([, inner]) => inner !== false));
}

function unknownsOf(value: HclValue): Value {
  return outline(value, (part) => part.kind === "unknown" || undefined);
}

function marksOf(value: HclValue): Value {
  return outline(value, (part) => {
    if (part.marks & SENSITIVE) return true;
    if (part.kind !== "unknown") return undefined;
    const kind = kindOf(part.type);
    return kind === "map" || kind === "object"
      ? {}
      : kind === "list" || kind === "set" || kind === "tuple"
        ? []
        : false;
  });
}
