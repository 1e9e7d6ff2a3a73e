import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { CairnError, messageOf } from "../model/errors.ts";
import { substituteSource } from "../os/module-hooks.ts";
import { isFile, targetOf } from "../os/paths.ts";
import { deno } from "../os/runtime.ts";

const EXTENSIONS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx"];

/** Comments, strings and templates. */
const LITERALS = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[\s\S]|[^`\\])*`/g;

/** Runs the program's module, and gives the stack's outputs: its exports, or the result of the function that it exports. */
export async function loadProgram(root: string, main: string): Promise<unknown> {
  const entry = entryOf(root, main);
  // The role's own arguments would confuse a program, or a package, that reads them.
  process.argv = [process.execPath, entry];
  acceptExportAssignment(entry);
  const { default: whole, "module.exports": _, ...named } = await import(pathToFileURL(entry).href);
  if (whole === undefined) return named;
  if (typeof whole === "function") return { ...withoutCopies(named, whole), ...asOutputs(await whole()) };
  const extra = withoutCopies(named, whole);
  return Object.keys(extra).length === 0 ? asOutputs(await whole) : { ...named, default: whole };
}

/** TypeScript lets a file with `import`s end in `export = …`. Bun and Deno take it for an ES module, which can't. */
function acceptExportAssignment(entry: string): void {
  if (!/\.c?ts$/.test(entry)) return;
  const source = readFileSync(entry, "utf8");
  const assignment = /(?<=(?:^|;)[ \t]*)export\s*=(?!=)/m;
  if (!assignment.test(source) || !/^\s*import\s+(?!\w+\s*=)/m.test(source)) return;
  // The same text in a template or a comment is no such assignment.
  const code = source.replace(LITERALS, (text) => text.replace(/[^\n]/g, " "));
  const at = assignment.exec(code);
  if (!at) return;
  substituteSource(
    realpathSync(entry),
    `${source.slice(0, at.index)}export default ${source.slice(at.index + at[0].length)}`,
  );
}

/** A CommonJS module shows its exports twice: by name, and together as the default. */
function withoutCopies(named: Record<string, unknown>, whole: unknown): Record<string, unknown> {
  const fields: Record<string, unknown> = Object(whole);
  return Object.fromEntries(
    Object.entries(named).filter(([key, value]) => key !== "__esModule" && fields[key] !== value),
  );
}

function asOutputs(value: unknown): object {
  if (value === undefined) return {};
  const prototype = typeof value === "object" && value !== null ? Object.getPrototypeOf(value) : undefined;
  return prototype === Object.prototype || prototype === null ? (value as object) : { default: value };
}

function entryOf(root: string, main: string): string {
  const path = resolve(root, main);
  // Bun's module loader takes the rest of such a path for a query, however it is escaped.
  if (!deno && path.includes("?")) {
    const message = `cannot run ${path}: a program's path can't hold a "?"`;
    throw new CairnError({ code: "invalid_project", message, hint: "Rename the directory or file that has it." });
  }
  const isDirectory = targetOf(path)?.isDirectory();
  const inside = isDirectory ? [...namedByPackage(root, path), join(path, "index")] : [path];
  const candidates = inside.flatMap((base) => [
    base,
    ...EXTENSIONS.map((extension) => base + extension),
    base.replace(/\.js$/, ".ts"),
  ]);
  const entry = candidates.find(isFile);
  if (entry) return entry;
  throw new CairnError({
    code: "program_missing",
    message: `there is no program at ${relative(root, isDirectory ? join(path, "index.ts") : path)}`,
    hint: "Write it, or name another file as main in the project file.",
  });
}

function namedByPackage(root: string, directory: string): string[] {
  const manifest = join(directory, "package.json");
  try {
    const main = existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8").trimStart())?.main : undefined;
    return typeof main === "string" ? [resolve(directory, main)] : [];
  } catch (error) {
    throw new CairnError({
      code: "invalid_project",
      message: `cannot read ${relative(root, manifest)}: ${messageOf(error)}`,
    });
  }
}
