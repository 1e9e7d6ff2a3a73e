/** A module as a project file or a `module` block names it. */
export interface ModuleSource {
  source: string;
  version?: string;
}

/** Where each module that is not at a local path was installed, by its {@link moduleKey}. */
export type ModulePackages = Record<string, { packageDir: string; subdir: string }>;

export function moduleKey({ source, version }: ModuleSource): string {
  return `${source}@${version ?? ""}`;
}

export function isLocalSource(source: string): boolean {
  return /^\.\.?([/\\]|$)/.test(source);
}
