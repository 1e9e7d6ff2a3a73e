const KEPT_CHARACTERS = 16_384;
const SHOWN_LINES = 24;
const PANIC = /^(panic|fatal error|SIG[A-Z]+): /m;

/** The end of what a provider has printed, for when it dies. */
export class LastLines {
  #text = "";
  #panicked = false;

  add(text: string): void {
    // A panic says why in its first lines, and may go on for thousands more.
    if (this.#panicked && this.#text.length >= KEPT_CHARACTERS) return;
    this.#text += text;
    if (this.#panicked) return;
    const start = this.#text.search(PANIC);
    this.#panicked = start >= 0;
    this.#text = this.#text.slice(start >= 0 ? start : -KEPT_CHARACTERS);
  }

  /** Without its routine log entries, which may hold whole requests. */
  text(): string {
    const routine = /^\{.*"@level":"(trace|debug|info)"|\[(TRACE|DEBUG|INFO)\]/;
    const lines = this.#text.split("\n").filter((line) => line.trim() !== "" && !routine.test(line));
    const shown = this.#panicked ? lines.slice(0, SHOWN_LINES) : lines.slice(-SHOWN_LINES);
    return shown.map((line) => `  ${line.slice(0, 400).replace("\t", "  ")}`).join("\n");
  }
}
