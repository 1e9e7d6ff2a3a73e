import { CairnError } from "../model/errors.ts";
import type { PropertyMap } from "../model/value.ts";
import { bareText } from "./value-text.ts";

/** Setting one of these changes what the shell runs. */
const SHELL_SETTINGS =
  /^(PATH|IFS|ENV|CDPATH|FPATH|PS[0-4]|PROMPT_COMMAND|SHELLOPTS|RANDOM|SRANDOM|OPTIND|HISTCMD|BASH\w*|(DY)?LD_\w+)$/;

/** The text as one word of a POSIX shell. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * One assignment for each output, which any POSIX shell can `eval` without running anything.
 * @throws `unsafe_for_shell`
 */
export function shellVariables(outputs: PropertyMap, prefix: string): string {
  const taken = new Map<string, string>();
  const lines = Object.entries(outputs).map(([name, value]) => {
    const variable = `${prefix}${name}`.replace(/\W/g, "_").replace(/^(?=\d|$)/, "_");
    const text = value === null ? "" : bareText(value);
    const twin = taken.get(variable);
    if (twin !== undefined) refuse(name, `and ${JSON.stringify(twin)} would both be $${variable}`, "Rename one.");
    if (SHELL_SETTINGS.test(variable)) refuse(name, `would set the shell's own $${variable}`, "Pass --prefix.");
    if (text.includes("\0")) refuse(name, "holds a NUL character, which no shell variable can", "Use --json.");
    taken.set(variable, name);
    return `${variable}=${shellQuoted(text)}`;
  });
  return lines.join("\n");
}

function refuse(name: string, why: string, hint: string): never {
  throw new CairnError({ code: "unsafe_for_shell", message: `the output ${JSON.stringify(name)} ${why}`, hint });
}
