import { readFileSync } from "node:fs";
import Module from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deno } from "./runtime.ts";

type Exports = Record<string, unknown>;

/**
 * Serves modules by name, to `import` and `require` alike, ahead of any installed package of that name.
 * Each is made at its first use, and is its own default export. Those in `later` have code to load first: under Bun
 * that happens at their first `import`, and under Deno they are not served.
 */
export function serveVirtualModules(
  makers: ReadonlyMap<string, () => object>,
  later: ReadonlyMap<string, () => Promise<object>> = new Map(),
): void {
  const made = new Map<string, Exports>();
  const load = (name: string): Exports => {
    if (!made.has(name)) {
      const exported = makers.get(name)?.();
      made.set(name, { default: exported, ...exported });
    }
    return made.get(name) as Exports;
  };
  if (deno) serveUnderDeno(makers, load);
  else {
    Bun.plugin({
      name: "cairn",
      setup(build) {
        for (const name of makers.keys()) build.module(name, () => ({ loader: "object", exports: load(name) }));
        for (const [name, make] of later) {
          build.module(name, async () => {
            const exported = await make();
            return { loader: "object", exports: { default: exported, ...exported } };
          });
        }
      },
    });
  }
}

const SCHEME = "cairn-module:";
const LOADER = "cairn.modules";

function serveUnderDeno(names: ReadonlyMap<string, unknown>, load: (name: string) => Exports): void {
  Object.defineProperty(globalThis, Symbol.for(LOADER), { value: load, configurable: true });
  Module.registerHooks({
    resolve: (specifier, context, next) =>
      names.has(specifier) ? { url: SCHEME + specifier, shortCircuit: true } : next(specifier, context),
    load(url, context, next) {
      if (url.startsWith(SCHEME))
        return { format: "module", source: sourceOf(url.slice(SCHEME.length), load), shortCircuit: true };
      // With a load hook in place, Deno no longer reads JSON modules itself.
      if (!url.startsWith("file:") || !url.endsWith(".json")) return next(url, context);
      return { format: "json", source: readFileSync(fileURLToPath(url), "utf8"), shortCircuit: true };
    },
  });
  // The hooks do not reach `require` inside node_modules.
  const commonJs = Module as unknown as { _load(name: string, ...rest: unknown[]): unknown };
  const original = commonJs._load;
  commonJs._load = function (name, ...rest) {
    return names.has(name) ? load(name) : original.call(this, name, ...rest);
  };
}

function sourceOf(name: string, load: (name: string) => Exports): string {
  const head = `const all = globalThis[Symbol.for("${LOADER}")](${JSON.stringify(name)});\n`;
  const lines = Object.keys(load(name)).map((key, index) => {
    const quoted = JSON.stringify(key);
    return `const e${index} = all[${quoted}]; export { e${index} as ${quoted} };\n`;
  });
  return head + lines.join("");
}

/** Has one TypeScript file load as an ES module with other text than it has. */
export function substituteSource(path: string, source: string): void {
  if (deno) {
    const own = pathToFileURL(path).href;
    Module.registerHooks({
      load: (url, context, next) =>
        url === own
          ? { format: "module", source: Module.stripTypeScriptTypes(source, { mode: "transform" }), shortCircuit: true }
          : next(url, context),
    });
    return;
  }
  const filter = new RegExp(`^${path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`);
  Bun.plugin({
    name: "cairn-source",
    setup: (build) => void build.onLoad({ filter }, () => ({ contents: source, loader: "ts" })),
  });
}
