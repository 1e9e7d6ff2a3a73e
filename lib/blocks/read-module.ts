/** Reads a directory of `.tf` files, with its override files, into a {@link Module}. */
import { join, posix } from "node:path";
import { bodyContent } from "../hcl/body.ts";
import { conflictIn, parseFile } from "../hcl/parse.ts";
import { fail, placeOf, type Range } from "../hcl/source.ts";
import type { Block, Body } from "../hcl/syntax.ts";
import { didYouMean } from "../model/suggest.ts";
import { terraformFiles } from "../project/terraform-root.ts";
import { readExactText } from "../project/text-file.ts";
import { isModuleStep } from "./address.ts";
import { type Module, providerKey } from "./blocks.ts";
import { Arguments, constantText, Faults, wrongLabels } from "./content.ts";
import { decodeCall, decodeImport, decodeMove, decodeOutput, decodeRemoval, decodeVariable } from "./decode-blocks.ts";
import { decodeResource, impliedProvider } from "./decode-resource.ts";
import { decodeProvider, decodeSettings, impliedSource } from "./decode-settings.ts";
import { earlyText } from "./early-values.ts";

const MAX_FILE_BYTES = 64 * 2 ** 20;

const LABELS = new Map([
  ...["terraform", "locals", "moved", "removed", "import"].map((type) => [type, 0] as const),
  ...["variable", "output", "module", "provider", "check"].map((type) => [type, 1] as const),
  ...["resource", "data", "ephemeral"].map((type) => [type, 2] as const),
]);
const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;
const OVERRIDE = /(^|_)override\.(tf|tofu)(\.json)?$/;

/** A named block, with the bodies of those that override it. */
interface Named {
  block: Block;
  bodies: Body[];
}

/**
 * `shown` is the directory as messages name it.
 * @throws an `HclError` with the faults of all the files.
 */
export function readModule(directory: string, shown: string): Module {
  const module: Module = {
    variables: new Map(),
    locals: new Map(),
    outputs: new Map(),
    resources: new Map(),
    calls: new Map(),
    providers: new Map(),
    requirements: new Map(),
    moves: [],
    removals: [],
    imports: [],
    checks: new Map(),
    notices: [],
    texts: [],
  };
  const faults = new Faults();
  const named = new Map<string, Named>();
  const files = terraformFiles(directory).toSorted((a, b) => Number(OVERRIDE.test(a)) - Number(OVERRIDE.test(b)));
  for (const file of files) {
    const name = posix.join(shown, file);
    const text = readHclText(join(directory, file), name) ?? "";
    module.texts.push(text);
    const content = faults.attempt(() => bodyContent(parseFile({ name, text }), (type) => LABELS.get(type)));
    // Conflict markers in a heredoc are valid text, and OpenTofu deploys them, so they only get a warning.
    const conflict = conflictIn({ name, text });
    if (conflict) module.notices.push(conflict);
    for (const { name: stray, range } of content?.attributes.values() ?? [])
      faults.add(
        range,
        `"${stray}" is not a block, and only blocks stand at the top`,
        didYouMean(stray, LABELS.keys()),
      );
    for (const block of content?.blocks ?? [])
      faults.attempt(() => addBlock(module, named, block, OVERRIDE.test(file)));
  }
  for (const each of named.values()) faults.attempt(() => decodeNamed(module, each));
  faults.throwAll();
  addImpliedProviders(module);
  return module;
}

/** Line ends stay as they were saved, since those in a heredoc are part of its value. */
export function readHclText(path: string, name: string): string | undefined {
  return readExactText(path, name, MAX_FILE_BYTES);
}

/** Decodes an unnamed block at once. A named one waits in `named` until the override files have been read. */
function addBlock(module: Module, named: Map<string, Named>, block: Block, overrides: boolean): void {
  const { type, labels, range, body } = block;
  const count = LABELS.get(type) ?? fail(range, `there is no block "${type}"`, didYouMean(type, LABELS.keys()));
  if (labels.length !== count) fail(range, wrongLabels(type, count));
  if (!labels.every((label) => IDENTIFIER.test(label)))
    fail(range, "a name starts with a letter or _, and has only letters, digits, _ and -");
  if (type === "terraform") decodeSettings(module, block, overrides);
  else if (type === "locals") addLocals(module, block, overrides);
  else if (count === 0 && overrides) fail(range, `an override file can't hold a "${type}" block`);
  else if (type === "moved") module.moves.push(decodeMove(block));
  else if (type === "removed") module.removals.push(decodeRemoval(block));
  else if (type === "import") module.imports.push(decodeImport(block));
  else {
    const alias = type === "provider" ? bodyContent(body).attributes.get("alias") : undefined;
    const key = [type, ...labels, ...(alias ? [constantText(alias.expression, "alias")] : [])].join(" ");
    const earlier = named.get(key);
    if (earlier && !overrides) refuseDuplicate(range, key, earlier.block.range);
    if (!earlier && overrides && (type !== "provider" || alias)) fail(range, `there is no ${key} to override`);
    if (earlier) earlier.bodies.push(body);
    else named.set(key, { block, bodies: [body] });
  }
}

function refuseDuplicate(range: Range, what: string, first: Range): never {
  fail(range, `${what} is already declared at ${placeOf(first)}`);
}

function addLocals({ locals }: Module, block: Block, overrides: boolean): void {
  for (const [name, local] of Arguments.of(block, { attributes: [], open: "attributes" }).attributes) {
    const earlier = locals.get(name);
    if (earlier && !overrides) refuseDuplicate(local.range, `local.${name}`, earlier.range);
    if (!earlier && overrides) fail(local.range, `there is no local.${name} to override`);
    locals.set(name, local);
  }
}

function decodeNamed(module: Module, { block: { type, labels, range }, bodies }: Named, check?: string): void {
  const [name = ""] = labels;
  if (type === "variable") module.variables.set(name, decodeVariable(name, bodies, range));
  else if (type === "output") module.outputs.set(name, decodeOutput(name, bodies, range));
  else if (type === "module") module.calls.set(name, decodeCall(name, bodies, range, earlyText(module)));
  else if (type === "provider") {
    const { version, ...provider } = decodeProvider(name, bodies, range);
    module.providers.set(providerKey(provider), provider);
    const required = module.requirements.get(name) ?? { source: impliedSource(name), aliases: [] };
    module.requirements.set(name, { ...required, version: [required.version, version].filter(Boolean).join(", ") });
  } else if (type === "check") {
    const own = new Arguments(bodies, range, { attributes: [], blocks: { assert: 0, data: 2 } });
    module.checks.set(name, { name, range, assertions: own.conditions("assert") });
    for (const block of own.blocks("data")) decodeNamed(module, { block, bodies: [block.body] }, name);
  } else {
    const resource = decodeResource(type === "data" || type === "ephemeral" ? type : "managed", labels, bodies, range);
    const earlier = module.resources.get(resource.key);
    if (earlier) refuseDuplicate(range, resource.key, earlier.range);
    module.resources.set(resource.key, { ...resource, check });
  }
}

function addImpliedProviders({ resources, calls, removals, requirements }: Module): void {
  const passed = [...calls.values()].flatMap((call) => [...call.providers.values()]);
  const removed = removals.flatMap(({ from }) =>
    from.filter((step) => !isModuleStep(step) && !/^data\./.test(step.name)),
  );
  const names = [
    ...[...resources.values()].map(({ provider }) => provider.name),
    ...passed.map(({ name }) => name),
    ...removed.map(({ name }) => impliedProvider(name)),
  ];
  for (const name of names)
    if (!requirements.has(name)) requirements.set(name, { source: impliedSource(name), aliases: [] });
}
