import type { Declaration, Source, SourceRun } from "../engine/source.ts";
import { mapProperties, type PropertyMap, rewrite } from "../model/value.ts";

/**
 * A program that runs in a stand-in for the working directory may build absolute paths from it. This gives its goals
 * the real directory's instead, so that the plan is the one that `up` makes there.
 */
export function withRealPaths(source: Source, standIn: string, site: string): Source {
  // The stand-in mirrors the whole path, so this also mends a path that leads above the directory.
  const top = standIn.slice(0, standIn.length - site.replace(/^\/$/, "").length);
  const real = (values: PropertyMap): PropertyMap =>
    mapProperties(values, (value) =>
      rewrite(value, (item) =>
        typeof item === "string" ? item.replaceAll(`${top}/`, "/").replaceAll(top, "/") : undefined,
      ),
    );
  const mended = (declaration: Declaration): Declaration => {
    if (declaration.kind === "goal") declaration.goal.inputs = real(declaration.goal.inputs);
    else declaration.outputs = real(declaration.outputs);
    return declaration;
  };
  return {
    ...source,
    run(options): SourceRun {
      const run = source.run(options);
      const declarations = run[Symbol.asyncIterator].bind(run);
      run[Symbol.asyncIterator] = async function* () {
        for await (const declaration of { [Symbol.asyncIterator]: declarations }) yield mended(declaration);
      };
      return run;
    },
  };
}
