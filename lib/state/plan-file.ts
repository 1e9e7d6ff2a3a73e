import { existsSync, statSync } from "node:fs";
import type { ReleaseChange } from "../model/audit.ts";
import { CairnError, messageOf } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import type { Plan } from "../model/plan.ts";
import type { Report } from "../model/report.ts";
import type { ProviderOrigin, ResourceState, Stamp } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import type { PropertyMap } from "../model/value.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { DOCUMENT_BYTES, readBounded } from "../os/bounded-read.ts";
import { readFileRange } from "../os/file-bytes.ts";
import type { EncryptedDocument } from "../secrets/document.ts";

const FORMAT = 2;
/** How every plan file begins. */
const START = '{"cairn":"plan"';

/** A plan, with all that it rests on. */
export interface SavedPlan {
  project: string;
  stack: string;
  lineage: string;
  serial: number;
  revision: string;
  stamp: Stamp;
  release?: ReleaseChange;
  /** The ID of the bundle that made it, if that is a named release. */
  bundle?: string;
  sdk: "embedded" | "installed";
  /** False if it was made with `--no-program`. */
  program: boolean;
  config: PropertyMap;
  providers: { pkg: string; origin: ProviderOrigin; sha256: string }[];
  plan: Plan;
  /** The records of the objects that it changes, and Terraform's names for their types. Absent in format 1. */
  recorded?: ResourceState[];
  terraformTypes?: Record<string, string | undefined>;
  /** The digest of the file's {@link Review}, so that nobody without the key can change what reviewers see. */
  reviewed?: string;
}

/** What can be read of a plan with its secrets masked, and so without the key. */
export interface Review {
  report: Report;
  terraform: { document: object; warning?: string };
}

export type PlanFile = EncryptedDocument<SavedPlan> & { review?: EncryptedDocument<Review> };

/** Writes two lines: a header with the format and a checksum, and the document. */
export function writePlanFile(path: string, document: PlanFile): void {
  refuseToOverwrite(path);
  const body = JSON.stringify(document);
  const header = JSON.stringify({ cairn: "plan", format: FORMAT, sha256: sha256(body) });
  try {
    writeFileAtomic(path, `${header}\n${body}\n`, { mode: 0o600, sync: true });
  } catch (error) {
    const message = `cannot write the plan to ${path}: ${messageOf(error)}`;
    throw new CairnError({ code: "unwritable_file", message, hint: "Give --out a file in a directory that exists." });
  }
}

/** @throws `plan_unreadable`, `plan_damaged`, `format_too_new` */
export function readPlanFile(path: string): { document: PlanFile; hash: string } {
  const hint = "Make it again with `cairn plan --out FILE`.";
  let bytes: Buffer;
  try {
    bytes = readBounded(path, DOCUMENT_BYTES);
  } catch (error) {
    throw new CairnError({
      code: "plan_unreadable",
      message: `cannot read the plan ${path}: ${messageOf(error)}`,
      hint,
    });
  }
  const text = bytes.toString();
  const cut = text.indexOf("\n");
  const header = parsed(cut < 0 ? text : text.slice(0, cut)) as { cairn?: unknown; format?: unknown; sha256?: unknown };
  if (header?.cairn !== "plan" || typeof header.format !== "number") {
    throw new CairnError({ code: "plan_damaged", message: `${path} is not a plan file, or is damaged`, hint });
  }
  refuseNewer(`the plan ${path}`, header.format, FORMAT);
  const body = text.slice(cut + 1).trim();
  const document = [1, FORMAT].includes(header.format) && sha256(body) === header.sha256 ? parsed(body) : undefined;
  if (typeof document === "object" && document !== null) return { document: document as PlanFile, hash: sha256(bytes) };
  throw new CairnError({
    code: "plan_damaged",
    message: `the plan ${path} is damaged: it does not match its checksum`,
    hint,
  });
}

/** A slip such as `--out index.ts` must not cost a file. */
function refuseToOverwrite(path: string): void {
  if (!existsSync(path)) return;
  const stat = statSync(path);
  const start = (): string => readFileRange(path, { offset: 0, size: START.length }).toString();
  if (stat.isFile() && (stat.size === 0 || start() === START)) return;
  const hint = "Give --out another name, or remove that file first.";
  throw new CairnError({ code: "unwritable_file", message: `${path} exists, and is not a plan file`, hint });
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
