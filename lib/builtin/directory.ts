import { chmodSync, existsSync, type Stats, statSync } from "node:fs";
import type { ApplyRequest, DeleteRequest, PlanRequest } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import type { ProviderObject } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { type Fields, modeText, pathText } from "./inputs.ts";
import type { MadeDirectories } from "./made-directories.ts";
import { importedInputs, wantedMode, withActualMode } from "./mode.ts";
import { attempt, entryAt, findPlace, moves, type Place, placeOf, wrongKind } from "./paths.ts";
import type { Prediction, ResourceType } from "./resource-type.ts";

export class DirectoryType implements ResourceType {
  readonly fields: Fields = { path: { rule: pathText, required: true }, mode: { rule: modeText } };
  /** Deleted directories that were not empty. A later delete in the same run may still take them away. */
  readonly #left = new Map<Urn, Place>();

  constructor(
    private readonly root: string,
    private readonly directories: MadeDirectories,
  ) {}

  predict(request: PlanRequest): Prediction {
    const { inputs, prior } = request;
    const place = findPlace(this.root, inputs);
    const moved = moves(this.root, prior, place);
    const stays = prior !== undefined && !moved;
    if (place) {
      this.directories.learn(place.absolute, (stays ? prior : request.claimHolder(place.claim))?.native);
      if (stays) this.directories.keep(place.absolute);
      if (!prior) refuseOtherKinds(place);
    }
    return { outputs: {}, id: stays ? prior.id : place?.path, claim: place?.claim, forcedBy: moved ? ["path"] : [] };
  }

  apply({ plan: { inputs }, prior }: ApplyRequest): ProviderObject {
    const place = placeOf(this.root, inputs);
    const mode = wantedMode(inputs);
    refuseOtherKinds(place);
    attempt("make", place, () => {
      this.directories.make(place.absolute, mode);
      if (mode !== undefined) chmodSync(place.absolute, mode);
    });
    this.directories.release(place.absolute);
    const native = this.directories.record(place.absolute);
    this.directories.keep(place.absolute);
    return { id: prior?.id ?? place.path, inputs, outputs: inputs, claim: place.claim, native };
  }

  delete({ prior, urn }: DeleteRequest): void {
    const place = placeOf(this.root, prior.inputs);
    this.directories.learn(place.absolute, prior.native);
    this.directories.release(place.absolute);
    attempt("delete", place, () => this.directories.prune(place.absolute));
    if (this.directories.record(place.absolute).made > 0) this.#left.set(urn, place);
  }

  read(prior: ProviderObject): ProviderObject | null {
    const place = placeOf(this.root, prior.inputs);
    const entry = attempt("read", place, () => targetAt(place));
    if (!entry?.isDirectory()) return null;
    this.directories.learn(place.absolute, prior.native);
    this.directories.keep(place.absolute);
    const inputs = withActualMode(prior.inputs, entry);
    return { ...prior, inputs, outputs: inputs, claim: place.claim };
  }

  import(id: string, hints: PropertyMap): ProviderObject | null {
    refuseOtherKinds(placeOf(this.root, { path: id }));
    return this.read({ id, inputs: importedInputs(id, hints), outputs: {} });
  }

  /** Nothing tells who made a directory that is there, so it counts as one that Cairn must not remove. */
  recoverCreate(inputs: PropertyMap): ProviderObject | null {
    return this.read({ id: placeOf(this.root, inputs).path, inputs, outputs: {} });
  }

  /** Warns of each deleted directory that is still there. */
  reportLeft(emit: Emit): void {
    for (const [urn, { absolute, shown }] of this.#left) {
      if (!existsSync(absolute)) continue;
      emit({ event: "log", severity: "warning", urn, message: `${shown} is not empty, so it was left in place` });
    }
    this.#left.clear();
  }
}

/** A link to a directory serves as one. */
function targetAt({ absolute }: Place): Stats | undefined {
  const entry = entryAt(absolute);
  return entry?.isSymbolicLink() && existsSync(absolute) ? statSync(absolute) : entry;
}

/** @throws `already_exists` if something else is at the place. */
function refuseOtherKinds(place: Place): void {
  const entry = attempt("read", place, () => targetAt(place));
  if (entry && !entry.isDirectory()) throw wrongKind(place, entry, "directory");
}
