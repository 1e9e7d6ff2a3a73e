/** In a stream of JSON, such as the pipe, a snapshot or a journal, a long list of URNs is spelled out only once. */
import type { Urn } from "./urn.ts";
import { extended, type Listing, LONG, mapLists, partsOf, shared } from "./urn-lists.ts";

/** What stands for a long list. Only its first mention has the URNs. */
interface Mention {
  list: number;
  urns?: Urn[];
  /** What this resource has besides. */
  and?: Urn[];
}

/** The writing end of one stream. What it gives is only for turning into JSON. */
export class ListPacker {
  readonly #numbers = new Map<Urn[], number>();

  pack<T extends Listing>(item: T): T {
    return mapLists(item, (urns) => (urns.length < LONG ? urns : (this.#mention(urns) as unknown as Urn[])));
  }

  #mention(whole: Urn[]): Mention {
    const [urns, and] = partsOf(shared(whole));
    const known = this.#numbers.get(urns);
    if (known !== undefined) return { list: known, and };
    this.#numbers.set(urns, this.#numbers.size);
    return { list: this.#numbers.size - 1, urns, and };
  }
}

/** The reading end. It must be given the items in the order in which they were packed. */
export class ListUnpacker {
  readonly #lists = new Map<number, Urn[]>();
  readonly #lost: (rest: Urn[]) => Urn[];

  /** `lost` gives, or throws, what becomes of a list whose first mention did not arrive, from the rest of it. */
  constructor(lost: (rest: Urn[]) => Urn[]) {
    this.#lost = lost;
  }

  unpack<T extends Listing>(item: T): T {
    return mapLists(item, (packed: Urn[] | Mention) => {
      if (Array.isArray(packed)) return shared(packed);
      if (packed.urns) this.#lists.set(packed.list, shared(packed.urns));
      const urns = this.#lists.get(packed.list);
      if (!urns) return this.#lost(packed.and ?? []);
      return packed.and ? extended(urns, packed.and) : urns;
    });
  }
}
