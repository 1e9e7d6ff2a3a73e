import type { PropertyPath } from "../model/path.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { getKey, isMap, isSecret, type PropertyMap, secret, unwrap, type Value } from "../model/value.ts";
import type { Link } from "./print-program.ts";

/** A shorter value, such as a port or `default`, could be equal to another resource's by chance. */
const MIN_LENGTH = 8;
const MIN_ID_LENGTH = 3;

type Source = Omit<Link, "path">;

/**
 * Finds again the references that a state has lost: an input that equals what one of the resource's dependencies
 * computed is taken to come from there. Where several dependencies could be meant, none is.
 */
export class LinkFinder {
  /** By the value's mark. */
  readonly #sources = new Map<string, Map<Urn, string>>();

  /** Offers the outputs with these keys, the likeliest first. `id` is the resource's ID. */
  offer(resource: ResourceState, keys: string[]): void {
    const id = resource.secretId ? secret(resource.id) : resource.id;
    for (const key of keys) {
      const mark = markOf(key === "id" ? id : getKey(resource.outputs, key), key === "id" ? MIN_ID_LENGTH : MIN_LENGTH);
      if (mark === undefined || (key !== "id" && getKey(resource.inputs, key) !== undefined)) continue;
      const sources = this.#sources.get(mark) ?? new Map<Urn, string>();
      if (!sources.has(resource.urn)) this.#sources.set(mark, sources.set(resource.urn, key));
    }
  }

  /** The links of some values. Without `among`, any resource may be the source. */
  find(values: PropertyMap, among?: Urn[]): Link[] {
    const allowed = among && new Set(among);
    const links: Link[] = [];
    const visit = (value: Value, path: PropertyPath): void => {
      const source = this.#sourceOf(markOf(value, allowed ? MIN_ID_LENGTH : MIN_LENGTH), allowed);
      if (source) links.push({ path, ...source });
      else if (Array.isArray(value)) for (const [index, item] of value.entries()) visit(item, [...path, index]);
      else if (isMap(value)) for (const [key, item] of Object.entries(value)) visit(item, [...path, key]);
    };
    visit(values, []);
    return links;
  }

  #sourceOf(mark: string | undefined, allowed: Set<Urn> | undefined): Source | undefined {
    const sources = mark === undefined ? undefined : this.#sources.get(mark);
    if (!sources) return undefined;
    const urns = allowed && allowed.size < sources.size ? allowed : sources.keys();
    const found = [...urns].flatMap((urn) => {
      const output = sources.get(urn);
      return output !== undefined && (!allowed || allowed.has(urn)) ? [{ urn, output }] : [];
    });
    const ids = found.filter(({ output }) => output === "id");
    const best = ids.length > 0 ? ids : found;
    return best.length === 1 ? best[0] : undefined;
  }
}

/** Equal for two strings only if they are equally secret too, since a link passes secrecy on. */
function markOf(value: Value | undefined, minLength: number): string | undefined {
  const text = unwrap(value);
  if (typeof text !== "string" || text.length < minLength) return undefined;
  return (isSecret(value) ? "secret " : "plain ") + text;
}
