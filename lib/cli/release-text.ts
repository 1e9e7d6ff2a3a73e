import type { Report } from "../model/report.ts";
import { oneLine } from "./text.ts";

/** Which release the site has and which this is, as a sentence. Undefined where there is no release to speak of. */
export function releaseText({ release }: Report): string | undefined {
  if (!release) return undefined;
  const { current, next, direction, partial } = release;
  const has =
    current === null ? "The site has no release yet" : `The site has ${partial ? "part of " : ""}release ${current}`;
  const is = next === null ? "this is not a named release" : `this is release ${next}`;
  const endings: Record<typeof direction, string> = {
    install: "",
    same: " too",
    upgrade: ": an upgrade",
    rollback: ", which is older: a rollback",
    rebuild: " too, but another build of it",
    change: "",
  };
  return oneLine(`${has}, and ${is}${endings[direction]}.`);
}
