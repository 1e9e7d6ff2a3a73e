import { CairnError, throwProblems } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { containsSecret, getKey, mapProperties, mask, type PropertyMap, reveal } from "../model/value.ts";
import { stackOutputs } from "../operations/outputs.ts";
import { type Command, usageError } from "./command.ts";
import { shellVariables } from "./shell-variables.ts";
import { bareText, propertyLines } from "./value-text.ts";

export const output: Command<{ name?: string; shell?: boolean; prefix?: string; showSecrets?: boolean }> = {
  details: "It reads the state only: it runs no program, takes no lock, and needs a key only for secrets.",
  arguments: { "[name]": "one output; text is printed bare, and anything else as JSON" },
  options: [
    { flags: "--shell", help: "print shell assignments, safe for eval" },
    { flags: "--prefix <text>", help: "with --shell, start each variable's name with this" },
    { flags: "--show-secrets", help: "print secrets; without it, NAME and --shell fail on one" },
  ],
  examples: ["cairn output", "cairn output url", 'eval "$(cairn output --shell --show-secrets)"'],
  async run({ input: { name, shell, prefix, showSecrets }, common, ui }) {
    if (shell && ui.json) throw usageError("--shell and --json cannot be used together");
    if (prefix !== undefined && !shell) throw usageError("--prefix needs --shell");
    const form = showSecrets ? "opened" : shell || name !== undefined ? "values" : "listing";
    const all = await stackOutputs(common, form, name);
    const chosen = name === undefined ? all : only(all, name);
    if (!showSecrets && (shell || name !== undefined)) refuseSecrets(chosen);
    const values = mapProperties(chosen, showSecrets ? reveal : mask);
    if (shell) return { json: values, text: shellVariables(values, prefix ?? ""), raw: true, reveal: true };
    if (name !== undefined) {
      const value = getKey(values, name) ?? null;
      return { json: value, text: () => bareText(value, 2), raw: true, reveal: true };
    }
    if (!ui.json && Object.keys(values).length === 0) ui.note("The stack has no outputs.");
    return { json: values, text: () => propertyLines(values, true).join("\n"), reveal: true };
  },
};

function only(outputs: PropertyMap, name: string): PropertyMap {
  const value = getKey(outputs, name);
  if (value !== undefined) return Object.fromEntries([[name, value]]);
  const names = Object.keys(outputs);
  const others =
    names.length === 0 ? "It has none: `cairn up` records what the program exports." : "`cairn output` lists them.";
  throw new CairnError({
    code: "no_output",
    message: `the stack has no output ${JSON.stringify(name)}`,
    hint: didYouMean(name, names) ?? others,
  });
}

/** Fails rather than print the mask, which a script would take for the value. */
function refuseSecrets(outputs: PropertyMap): void {
  const names = Object.keys(outputs).filter((name) => containsSecret(getKey(outputs, name)));
  const hint = "Pass --show-secrets to print it.";
  throwProblems(
    names.map((name) => ({ code: "secret_output", message: `the output ${JSON.stringify(name)} is secret`, hint })),
  );
}
