import { extname } from "node:path";
import { CairnError, messageOf } from "../model/errors.ts";

interface Import {
  specifier: string;
  /** False for `require` and `import()`, which a program may guard or never reach. */
  certain: boolean;
}

const LOADERS: Record<string, "ts" | "tsx" | "js" | "jsx"> = {
  ".ts": "ts",
  ".mts": "ts",
  ".cts": "ts",
  ".tsx": "tsx",
  ".js": "js",
  ".mjs": "js",
  ".cjs": "js",
  ".jsx": "jsx",
};

export function isCode(path: string): boolean {
  return Object.hasOwn(LOADERS, extname(path));
}

/**
 * What a module imports when it runs, so without imports of types. Needs Bun.
 * @throws `syntax_error`
 */
export function importsOf(name: string, code: string): Import[] {
  try {
    const loader = LOADERS[extname(name)];
    const transpiler = new Bun.Transpiler({ loader, target: "bun", trimUnusedImports: loader?.startsWith("ts") });
    const plain = transpiler.transformSync(code.replace(/^\ufeff?#!.*/, ""));
    return transpiler.scanImports(plain).map(({ path, kind }) => ({
      specifier: path,
      certain: kind === "import-statement",
    }));
  } catch (error) {
    const first = (error instanceof AggregateError ? error.errors[0] : error) as Partial<BuildMessage>;
    const at = first.position ? `${name}:${first.position.line}:${first.position.column}` : name;
    throw new CairnError({ code: "syntax_error", message: first.message ?? messageOf(error), at });
  }
}

/** The file that a running program would get for the import, if there is one. Needs Bun. */
export function resolveImport(specifier: string, directory: string): string | undefined {
  try {
    return Bun.resolveSync(specifier, directory);
  } catch {
    return undefined;
  }
}
