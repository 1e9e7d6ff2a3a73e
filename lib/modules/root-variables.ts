/** Where the variables of a root module get their values. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Variable } from "../blocks/blocks.ts";
import { Faults } from "../blocks/content.ts";
import { readHclText } from "../blocks/read-module.ts";
import { bodyContent } from "../hcl/body.ts";
import { evaluateConstant } from "../hcl/evaluate.ts";
import { parseExpression, parseFile } from "../hcl/parse.ts";
import { fail, HclError, placeOf, type SourceFile } from "../hcl/source.ts";
import { CONCEALED, mark, stringValue, type Value } from "../hcl/value.ts";
import { CairnError } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { isSecret, type Value as Plain, unwrap } from "../model/value.ts";
import type { RootSetup } from "../rpc/hcl-setup.ts";
import { fromPlain } from "./from-provider.ts";

interface RootValues {
  values: Map<string, Value>;
  warnings: { message: string; at?: string }[];
}

/**
 * From the weakest: `TF_VAR_`, `terraform.tfvars`, `*.auto.tfvars`, the stack's config, `--var-file`, `-c`.
 * In a bundle, the files in the working directory come after the bundle's own.
 * @throws `invalid_config`, or an `HclError`.
 */
export function rootVariables(variables: Map<string, Variable>, root: RootSetup, workingDirectory: string): RootValues {
  const faults = new Faults();
  const warnings: RootValues["warnings"] = [];
  /** Only the strongest value of each is read, so a weaker one that is malformed does no harm. */
  const found = new Map<string, () => Value>();
  const stray = (name: string): string =>
    `there is no variable "${name}". ${didYouMean(name, variables.keys()) ?? ""}`.trim();
  const takeFile = (file: SourceFile): void => {
    const { attributes, blocks } = bodyContent(parseFile(file));
    if (blocks[0]) fail(blocks[0].range, "a file of variables holds no blocks", "Write NAME = VALUE.");
    for (const { name, expression, range } of attributes.values()) {
      if (variables.has(name)) found.set(name, () => evaluateConstant(expression));
      else warnings.push({ message: stray(name), at: placeOf(range) });
    }
  };
  const takeConfig = (name: string): void => {
    const variable = variables.get(name);
    if (variable) found.set(name, () => fromConfig(variable, root.config[name] ?? null, `the config key ${name}`));
    else if (root.overridden.includes(name))
      throw new CairnError({ code: "invalid_config", message: `-c: ${stray(name)}` });
    else warnings.push({ message: `the stack's config sets ${name}, and ${stray(name)}` });
  };
  for (const variable of variables.values()) {
    const text = process.env[`TF_VAR_${variable.name}`];
    if (text !== undefined) found.set(variable.name, () => fromConfig(variable, text, `TF_VAR_${variable.name}`));
  }
  for (const directory of new Set([root.directory, workingDirectory])) {
    const automatic = readdirSync(directory).filter((name) => /\.auto\.tfvars(\.json)?$/.test(name));
    for (const name of ["terraform.tfvars", "terraform.tfvars.json", ...automatic.sort()]) {
      const text = readHclText(join(directory, name), name);
      if (text !== undefined) faults.attempt(() => takeFile({ name, text }));
    }
  }
  for (const name of Object.keys(root.config)) takeConfig(name);
  for (const file of root.varFiles) faults.attempt(() => takeFile(file));
  for (const name of root.overridden) takeConfig(name);
  const values = new Map<string, Value>();
  for (const [name, read] of found) faults.attempt(() => values.set(name, read()));
  faults.throwAll();
  return { values, warnings };
}

/** Text is a string for a variable of a simple type or of none, and otherwise an expression. */
function fromConfig({ constraint, sensitive, ephemeral }: Variable, given: Plain, origin: string): Value {
  const text = unwrap(given);
  if (typeof text !== "string") return fromPlain(given);
  const marks = isSecret(given) ? CONCEALED : 0;
  if (!constraint || (typeof constraint.type === "string" && constraint.type !== "dynamic"))
    return mark(stringValue(text), marks);
  try {
    return mark(evaluateConstant(parseExpression({ name: origin, text })), marks);
  } catch (error) {
    if (!(error instanceof HclError) || !(marks || sensitive || ephemeral)) throw error;
    // The usual message would quote the text.
    throw new CairnError({
      code: "invalid_config",
      message: `${origin} is not a constant expression, such as ["a", "b"]`,
    });
  }
}
