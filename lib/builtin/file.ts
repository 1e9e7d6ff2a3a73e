import { isUtf8 } from "node:buffer";
import { chmodSync, readFileSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import type { ApplyRequest, DeleteRequest, PlanRequest } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import { parseUrn, type Urn } from "../model/urn.ts";
import { isSecret, type PropertyMap, UNKNOWN, unwrap, type Value } from "../model/value.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { DOCUMENT_BYTES, readBounded } from "../os/bounded-read.ts";
import { clearAtExit } from "../os/reaper.ts";
import { shellWord } from "../os/shell-word.ts";
import { checkInputs, type Fields, knownText, modeText, pathText, secretLike, text } from "./inputs.ts";
import type { MadeDirectories } from "./made-directories.ts";
import { importedInputs, modeOf, wantedMode, withActualMode } from "./mode.ts";
import { attempt, entryAt, findPlace, moves, type Place, placeOf, wrongKind } from "./paths.ts";
import { changedInputs, type Prediction, type ResourceType } from "./resource-type.ts";

export class FileType implements ResourceType {
  readonly fields: Fields = {
    path: { rule: pathText, required: true },
    content: { rule: text, required: true },
    mode: { rule: modeText },
  };

  constructor(
    private readonly root: string,
    private readonly directories: MadeDirectories,
  ) {}

  predict(request: PlanRequest): Prediction {
    const { inputs, prior, urn } = request;
    const place = findPlace(this.root, inputs);
    const holder = place && request.claimHolder(place.claim);
    const moved = moves(this.root, prior, place);
    if (place) this.directories.learn(dirname(place.absolute), (prior && !moved ? prior : holder)?.native);
    if (place && !prior) attempt("read", place, () => checkVacant(place, inputs, urn, holder !== undefined));
    const content = knownText(inputs, "content");
    const same = prior && changedInputs(prior, inputs, ["content"]).length === 0;
    const digest = (same && unwrap(prior.outputs.sha256)) || (content === undefined ? UNKNOWN : sha256(content));
    return {
      outputs: { sha256: secretLike(inputs.content, digest) },
      id: prior && !moved ? prior.id : place?.path,
      claim: place?.claim,
      forcedBy: moved ? ["path"] : [],
      detail: holder !== undefined,
    };
  }

  apply({ plan, prior, urn }: ApplyRequest): ProviderObject {
    const { inputs } = plan;
    const place = placeOf(this.root, inputs);
    const { absolute } = place;
    attempt("write", place, () => {
      checkVacant(place, inputs, urn, prior !== undefined || plan.detail === true);
      const entry = entryAt(absolute);
      // A file whose mode is not given keeps the one it has. A new one with a secret in it is private.
      const mode = wantedMode(inputs) ?? (entry ? modeOf(entry) : isSecret(inputs.content) ? 0o600 : undefined);
      if (entry && mode !== undefined && sha256(readFileSync(absolute)) === unwrap(plan.outputs.sha256)) {
        return chmodSync(absolute, mode);
      }
      this.directories.make(dirname(absolute));
      writeFileAtomic(absolute, knownText(inputs, "content") ?? "", { mode, watch: clearAtExit });
    });
    const native = this.directories.record(dirname(absolute));
    return { id: prior?.id ?? place.path, inputs, outputs: plan.outputs, claim: place.claim, native };
  }

  delete({ prior }: DeleteRequest): void {
    const place = placeOf(this.root, prior.inputs);
    attempt("delete", place, () => {
      if (entryAt(place.absolute)?.isFile()) unlinkSync(place.absolute);
      this.directories.learn(dirname(place.absolute), prior.native);
      this.directories.prune(dirname(place.absolute));
    });
  }

  read(prior: ProviderObject): ProviderObject | null {
    const place = placeOf(this.root, prior.inputs);
    this.directories.learn(dirname(place.absolute), prior.native);
    return attempt("read", place, () => {
      const entry = entryAt(place.absolute);
      if (!entry?.isFile()) return null;
      const bytes = readFileSync(place.absolute);
      const digest = sha256(bytes);
      const inputs = { ...withActualMode(prior.inputs, entry) };
      if (digest !== unwrap(prior.outputs.sha256)) inputs.content = secretLike(inputs.content, bytes.toString());
      const outputs = { ...inputs, sha256: secretLike(inputs.content, digest) };
      return { ...prior, inputs, outputs, claim: place.claim };
    });
  }

  import(id: string, hints: PropertyMap): ProviderObject | null {
    const place = placeOf(this.root, { path: id });
    const entry = attempt("read", place, () => entryAt(place.absolute));
    if (!entry) return null;
    if (!entry.isFile()) throw wrongKind(place, entry, "file");
    const inputs = { ...importedInputs(id, hints), content: secretLike(hints.content, readText(place)) };
    return this.read({ id, inputs, outputs: {} });
  }

  /** Writes are atomic, so a file with other content is not this create's doing. */
  recoverCreate(inputs: PropertyMap): ProviderObject | null {
    const digest = sha256(knownText(inputs, "content") ?? "");
    const found = this.read({ id: placeOf(this.root, inputs).path, inputs, outputs: { sha256: digest } });
    return unwrap(found?.outputs.sha256) === digest ? found : null;
  }
}

/** The function `builtin:index:readFile`. */
export function readFile(root: string, args: PropertyMap): { content: Value } {
  const checked = checkInputs({ path: { rule: pathText, required: true } }, args);
  return { content: secretLike(checked.path, readText(placeOf(root, checked))) };
}

function readText(place: Place): string {
  const bytes = attempt("read", place, () => readBounded(place.absolute, DOCUMENT_BYTES));
  if (isUtf8(bytes)) return bytes.toString();
  throw new CairnError({ code: "file_error", message: `cannot read ${place.shown}: it is not UTF-8 text` });
}

/** @throws `already_exists` if writing the file would destroy something that no resource manages. */
function checkVacant(place: Place, inputs: PropertyMap, urn: Urn, managed: boolean): void {
  const entry = entryAt(place.absolute);
  if (!entry) return;
  if (!entry.isFile()) throw wrongKind(place, entry, "file");
  const content = knownText(inputs, "content");
  if (managed || content === undefined) return;
  if (entry.size === Buffer.byteLength(content) && readFileSync(place.absolute).equals(Buffer.from(content))) return;
  const words = [parseUrn(urn).name, place.shown].map(shellWord).join(" ");
  throw new CairnError({
    code: "already_exists",
    message: `${place.shown} exists with other content, and no resource manages it`,
    hint: `Remove it, or adopt it first: cairn import builtin:index:File ${words}`,
  });
}
