import type { Change } from "../model/plan.ts";
import type { Urn } from "../model/urn.ts";

/** A change that was planned or carried out, or that failed. */
export type Listed = Change & { failed?: boolean };

export type ChangeSubject = Pick<Change, "urn" | "key" | "retired">;

/** Each resource once, under its last change. An old object that an earlier run left behind is listed apart. */
export class ChangeList {
  readonly #changes = new Map<Urn | number, Listed>();

  set(change: Listed): void {
    const whole = this.#replacementOf(change);
    if (whole) {
      if (change.failed) this.#changes.set(whole.urn, { ...whole, failed: true });
      return;
    }
    if (change.movedFrom) this.#changes.delete(change.movedFrom);
    this.#changes.set(nameOf(change), change);
  }

  get(change: ChangeSubject): Listed | undefined {
    return this.#replacementOf(change) ?? this.#changes.get(nameOf(change));
  }

  all(): Listed[] {
    return [...this.#changes.values()];
  }

  /** The listed replacement of which this is only the second half. */
  #replacementOf(change: ChangeSubject): Listed | undefined {
    const listed = change.retired ? this.#changes.get(change.urn) : undefined;
    return listed?.action === "replace" && listed.key === change.key ? listed : undefined;
  }
}

function nameOf(change: ChangeSubject): Urn | number {
  return change.retired && change.key !== undefined ? change.key : change.urn;
}
