const KEPT_CHARACTERS = 16_384;
const SHOWN_LINES = 24;
const SHOWN_OF_PANIC = 16;
const PANIC = /^(panic|fatal error|SIG[A-Z]+): /m;
/** Log entries that say nothing of a fault, and may hold whole requests. */
const ROUTINE = /^\{.*"@level":"(trace|debug|info)"|\[(TRACE|DEBUG|INFO)\]/;

/** The end of what a provider has printed, for when it dies. */
export class LastLines {
  #tail = "";
  /** A panic says why in its first lines, and may go on for thousands more. */
  #panic: string | undefined;

  add(text: string): void {
    const recent = this.#tail + text;
    this.#tail = recent.slice(-KEPT_CHARACTERS);
    if (this.#panic === undefined) {
      const start = recent.search(PANIC);
      if (start >= 0) this.#panic = recent.slice(start);
    } else if (this.#panic.length < KEPT_CHARACTERS) this.#panic += text;
  }

  text(): string {
    const last = linesOf(this.#tail).slice(-SHOWN_LINES);
    const panic = linesOf(this.#panic ?? "");
    const cut = panic.length > SHOWN_LINES || (this.#panic?.length ?? 0) >= KEPT_CHARACTERS;
    const shown = cut ? [...panic.slice(0, SHOWN_OF_PANIC), "…", ...last.slice(SHOWN_OF_PANIC - SHOWN_LINES)] : last;
    return shown.map((line) => `  ${shortened(line).replace("\t", "  ")}`).join("\n");
  }
}

/** It is cut between words: the start of a secret that was cut in two would not be recognised and masked. */
function shortened(line: string): string {
  return line.length <= 400 ? line : `${line.slice(0, Math.max(0, line.lastIndexOf(" ", 400)))} …`;
}

function linesOf(text: string): string[] {
  return text.split("\n").filter((line) => line.trim() !== "" && !ROUTINE.test(line));
}
