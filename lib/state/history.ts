import type { Version } from "./snapshot.ts";

export const DEFAULT_RETENTION = 50;

/** Large stacks keep fewer versions, but never fewer than {@link MIN_VERSIONS}. */
const BUDGET_BYTES = 2 ** 30;
const MIN_VERSIONS = 5;

const NAME = /^(\d+)-[0-9a-f]+\.jsonl$/;

/** The name of a version in the archive. Names sort by serial. */
export function archiveName({ serial, id }: Pick<Version, "serial" | "id">): string {
  return `${String(serial).padStart(8, "0")}-${id}.jsonl`;
}

/** The serial in an archived snapshot's name, or nothing if the name is not a version's. */
export function serialOf(name: string): number | undefined {
  const digits = NAME.exec(name)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The earlier versions that are kept beside a new one of this size. The last one always is, so that it can be undone. */
export function retained(earlier: Version[], retention: number, bytes: number): Version[] {
  const affordable = Math.max(MIN_VERSIONS, Math.floor(BUDGET_BYTES / Math.max(bytes, 1)));
  return earlier.slice(0, Math.max(1, Math.min(retention, affordable) - 1));
}

/** The archived snapshots that are older than all of the history. */
export function expired(names: string[], history: Version[]): string[] {
  const oldest = history.at(-1)?.serial ?? 0;
  return names.filter((name) => (serialOf(name) ?? oldest) < oldest);
}
