/** What the program has declared in one pass, which record each goal has, and what has come of it. */
import type { Ledger } from "../ledger/ledger.ts";
import { CairnError } from "../model/errors.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import { parsePath } from "../model/path.ts";
import type { Obstacle } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn, isDefaultProvider, type Urn } from "../model/urn.ts";
import { mapParts, shared, type UrnList } from "../model/urn-lists.ts";
import type { PropertyMap } from "../model/value.ts";
import { aliasesOf } from "./aliases.ts";
import type { Closable } from "./tracker.ts";

/**
 * - `done`: planned, and in an apply carried out.
 * - `untargeted`: left alone, and others may build on what is recorded of it.
 * - `missing`: left alone, and there is nothing to build on.
 * - `skipped`: kept out by an exclusion or a failure, as is all that depends on it.
 */
export type GoalStatus = "pending" | "done" | "deferred" | "untargeted" | "missing" | "skipped" | "failed";

/** What has come of a goal. */
export interface Conclusion {
  status: Exclude<GoalStatus, "pending">;
  /** What the program was told. A default provider instance has none: the program never asked for it. */
  result?: GoalResult;
  obstacle?: Obstacle;
  /** In a preview: its object is still to be changed, so it is too early to read what depends on it. */
  changing?: boolean;
  /** Its object is a new one, and the old one is gone or will be. */
  replaced?: boolean;
  /** It has a new object, or is a new provider instance, whatever becomes of the old one. */
  renewed?: boolean;
}

interface Entry extends Omit<Conclusion, "status"> {
  goal: Goal;
  status: GoalStatus;
  /** The URN that its object has in the state: an alias's, until it is moved. */
  recordedAs: Urn;
  /** Its earlier URNs, which its children inherit. */
  aliases: Urn[];
  /** An ephemeral resource's open lease. */
  lease?: Closable;
  /** Its provider may no longer defer it, since nothing is left to wait for. */
  insisting?: boolean;
}

/** A goal, and what has come of it so far. Only {@link Goals} changes it. */
export type Declared = Readonly<Entry>;

/** A goal that no program declares, and that has no earlier identity. */
export function undeclaredGoal(goal: Goal): Declared {
  return { goal, status: "pending", recordedAs: goal.urn, aliases: [] };
}

export class Goals {
  readonly #ledger: Ledger;
  readonly #declared = new Map<Urn, Entry>();
  /** The goal that has taken each recorded URN through an alias. */
  readonly #aliased = new Map<Urn, Urn>();
  /** The goal that has each thing which only one resource can own, such as a path or an imported ID. */
  readonly #claims = new Map<string, Urn>();
  readonly #ephemeral = new Set<Urn>();
  /** Caches the recorded form of each shared dependency list whose members have all concluded. */
  readonly #recordedLists = new WeakMap<Urn[], UrnList>();
  /** Caches, for each such list, one member of each status, so that the list is scanned once. */
  readonly #samples = new WeakMap<Urn[], Declared[]>();

  #allGoWell = true;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /**
   * Takes a goal into the run, and finds its record.
   * @throws `duplicate_urn`, `alias_conflict`, `reserved_name`, `invalid_path`
   */
  declare(goal: Goal): Declared {
    if (goal.kind === "provider" && isDefaultProvider(goal.urn)) {
      const message = "that name belongs to the provider's default instance";
      throw new CairnError({ code: "reserved_name", message, hint: "Give it another name." });
    }
    const twin = this.#declared.get(goal.urn);
    if (twin) {
      throw new CairnError({
        code: "duplicate_urn",
        message: `it is declared twice${twin.goal.at ? `, first at ${twin.goal.at}` : ""}`,
        hint: "Resources of one type need different names, unless their parents' types differ.",
      });
    }
    const entry: Entry = undeclaredGoal(goal);
    this.#declared.set(goal.urn, entry);
    if (goal.kind === "ephemeral") this.#ephemeral.add(goal.urn);
    entry.aliases = aliasesOf(goal, (goal.parent && this.get(goal.parent)?.aliases) || []);
    entry.recordedAs = this.#findRecord(goal.urn, entry.aliases);
    // A path that is first used at some later change is refused now.
    for (const path of [...(goal.ignoreChanges ?? []), ...(goal.replaceOnChanges ?? [])]) parsePath(path);
    return entry;
  }

  /** Takes in a goal that was concluded elsewhere: by the apply that a preview looks ahead of, or by the engine. */
  adopt(declared: Declared): void {
    const { goal, recordedAs } = declared;
    this.#declared.set(goal.urn, { ...declared });
    if (recordedAs !== goal.urn) this.#aliased.set(recordedAs, goal.urn);
    if (declared.status !== "done") this.#allGoWell = false;
  }

  conclude(declared: Declared, conclusion: Conclusion): void {
    Object.assign(declared, conclusion);
    if (conclusion.status !== "done") this.#allGoWell = false;
  }

  /** Notes that the goal's records now have its own URN. */
  moved(declared: Declared): void {
    (declared as Entry).recordedAs = declared.goal.urn;
  }

  insist(declared: Declared): void {
    (declared as Entry).insisting = true;
  }

  opened(declared: Declared, lease: Closable): void {
    (declared as Entry).lease = lease;
  }

  setOutputs(component: Declared, outputs: PropertyMap): void {
    (component as Entry).result = { status: "done", outputs, complete: true };
  }

  /** Gives the claim to the goal, unless another has it: then that one's URN. */
  claim(claim: string, urn: Urn): Urn | undefined {
    const owner = this.#claims.get(claim) ?? urn;
    this.#claims.set(claim, owner);
    return owner === urn ? undefined : owner;
  }

  /** Whether every goal so far is pending or done, so that none can hold up another. */
  get allGoWell(): boolean {
    return this.#allGoWell;
  }

  get(urn: Urn): Declared | undefined {
    return this.#declared.get(urn);
  }

  all(): Declared[] {
    return [...this.#declared.values()];
  }

  /** The goal that has a record, by its own URN or through an alias. */
  of({ urn }: Pick<ResourceState, "urn">): Declared | undefined {
    return this.#declared.get(this.#aliased.get(urn) ?? urn);
  }

  isAliased(urn: Urn): boolean {
    return this.#aliased.has(urn);
  }

  get hasEphemeral(): boolean {
    return this.#ephemeral.size > 0;
  }

  /** The first ephemeral resource among the URNs. */
  ephemeralAmong(urns: Urn[]): Urn | undefined {
    return this.#ephemeral.size === 0 ? undefined : urns.find((urn) => this.#ephemeral.has(urn));
  }

  /** Whether one of these has no result or is still to be changed, so that reading what lies behind it is too early. */
  anyChanging(urns: Urn[]): boolean {
    return urns.some((urn) => {
      const { changing, result } = this.get(urn) ?? {};
      return changing || (result && result.status !== "done");
    });
  }

  /** The first member of the list with each status. */
  sample(urns: Urn[]): Declared[] {
    const known = this.#samples.get(urns);
    if (known) return known;
    const members = urns.map((urn) => this.get(urn));
    const firsts: Declared[] = [];
    for (const member of members) {
      if (member && !firsts.some(({ status }) => status === member.status)) firsts.push(member);
    }
    if (urns.length > 1 && members.every(hasConcluded)) this.#samples.set(urns, firsts);
    return firsts;
  }

  /** The URN under which the state holds a declared resource, if it does. */
  recordedUrn(urn: Urn): Urn | undefined {
    const recorded = this.get(urn)?.recordedAs ?? urn;
    return this.#ledger.has(recorded) ? recorded : undefined;
  }

  /** The same for a list. An ephemeral resource is never recorded, so what it depends on stands in for it. */
  recordedUrns(urns: UrnList): UrnList {
    return urns.length === 0 ? urns : mapParts(urns, (part) => this.#recordedPart(part));
  }

  #recordedPart(urns: UrnList): UrnList {
    const known = this.#recordedLists.get(urns);
    if (known) return known;
    let lasting = true;
    const found = new Set<Urn>();
    const wanted = new Set(urns);
    for (const urn of wanted) {
      const declared = this.get(urn);
      const goal = declared?.goal;
      // A goal that was left alone may have only retired objects, which an early delete can remove.
      lasting &&= hasConcluded(declared) && (declared.status === "done" || !!this.#ledger.current(declared.recordedAs));
      if (goal?.kind === "ephemeral") for (const behind of goal.dependencies) wanted.add(behind);
      else found.add(this.recordedUrn(urn) ?? "");
    }
    found.delete("");
    const recorded = shared([...found].sort());
    if (lasting && urns.length > 1) this.#recordedLists.set(urns, recorded);
    return recorded;
  }

  /**
   * The URN under which the state holds a goal's object: its own before any alias.
   * @throws `alias_conflict` if another goal has the same object, whichever of the two came first.
   */
  #findRecord(urn: Urn, aliases: Urn[]): Urn {
    const taker = this.#aliased.get(urn);
    if (taker) throw aliasConflict(urn, taker, urn);
    if (this.#ledger.current(urn)) return urn;
    for (const alias of aliases) {
      const rival = this.#aliased.get(alias);
      if (rival) throw aliasConflict(alias, rival, urn);
      const object = this.#ledger.current(alias);
      if (!object) continue;
      if (this.#declared.has(alias)) {
        // The other goal's object is no older identity of this one if this very run made it.
        if (this.#ledger.isNew(object.key)) continue;
        throw aliasConflict(alias, alias, urn);
      }
      this.#aliased.set(alias, urn);
      return alias;
    }
    return urn;
  }
}

/** Whether a goal has been answered. Its status and its `recordedAs` then stay as they are. */
function hasConcluded(declared: Declared | undefined): declared is Declared {
  return declared?.result !== undefined && declared.status !== "pending";
}

function aliasConflict(recorded: Urn, first: Urn, second: Urn): CairnError {
  return new CairnError({
    code: "alias_conflict",
    message: `${describeUrn(first)} and ${describeUrn(second)} both claim the recorded ${recorded}`,
    hint: "Keep the alias on one of them. To reuse the old name, run `up` with the alias first, and add the new resource after.",
  });
}
