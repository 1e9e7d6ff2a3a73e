import { format } from "node:util";
import { secretsInScope } from "../sdk/apply-scope.ts";

/**
 * Masks what a callback prints of the secrets that it was given. The engine masks all that a program prints, but
 * does not know a secret that the program has computed and not yet passed on.
 */
export function maskConsole(): void {
  for (const method of ["log", "info", "debug", "warn", "error"] as const) {
    const print = console[method].bind(console);
    console[method] = (...values: unknown[]): void => {
      const secrets = secretsInScope();
      const text = secrets.size > 0 ? format(...values) : "";
      if (secrets.holds(text)) print("%s", secrets.redact(text));
      else print(...values);
    };
  }
}
