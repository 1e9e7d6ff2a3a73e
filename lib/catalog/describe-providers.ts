import type { PackageSpec } from "../monitor/spec.ts";

/**
 * The packages, with a description of each TypeScript provider among them.
 * @throws what is wrong with such a provider's module, unless `lenient`.
 */
export async function withDescriptions(
  packages: Record<string, PackageSpec>,
  cwd: string,
  lenient = false,
): Promise<Record<string, PackageSpec>> {
  const described = Object.entries(packages).map(async ([pkg, spec]): Promise<[string, PackageSpec]> => {
    if (spec.kind !== "typescript") return [pkg, spec];
    const { describeTypeScriptProvider } = await import("../pulumi/provider.ts");
    const loading = describeTypeScriptProvider({ pkg, file: spec.file, cwd, packages: async () => packages });
    return [pkg, { ...spec, description: await (lenient ? loading.catch(() => undefined) : loading) }];
  });
  return Object.fromEntries(await Promise.all(described));
}
