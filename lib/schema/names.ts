/** How a provider's snake_case names are spelled in programs. Nothing is ever pluralised. */

/** `min_upper` as `minUpper`. */
export function camelCase(name: string): string {
  return name.replace(/(?<=[^_-])[_-]+([^_-])/g, (_, letter: string) => letter.toUpperCase());
}

/** `s3_bucket` as `S3Bucket`. */
export function pascalCase(name: string): string {
  const camel = camelCase(name);
  return camel.charAt(0).toUpperCase() + camel.slice(1);
}

/**
 * The key of each attribute of one object, by name. Where two would be spelled alike (`ip_4` and `ip4`), the one
 * that camelCase would change keeps the provider's spelling. The attributes of an object type are named this way
 * too; the keys of maps and of dynamic values are never changed.
 */
export function propertyKeys(names: readonly string[]): Map<string, string> {
  const taken = new Set(names);
  return new Map(
    names.map((name) => {
      const camel = camelCase(name);
      const key = taken.has(camel) ? name : camel;
      taken.add(key);
      return [name, key];
    }),
  );
}

/** The first word that most of a provider's types share. It need not be the package's name, as with `google-beta`. */
export function typePrefix(typeNames: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const name of typeNames) {
    const word = name.split("_", 1)[0] ?? name;
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "";
}

/**
 * The PascalCase name of each type, without the prefix: `random_password` is `Password`. A type keeps its prefix
 * where the short name would not be an identifier, or would be taken. Each name also takes itself with `suffixes`.
 */
export function shortNames(
  typeNames: readonly string[],
  prefix: string,
  options: { reserved?: string[]; suffixes?: string[] } = {},
): Map<string, string> {
  const taken = new Set(options.reserved);
  const names = new Map<string, string>();
  for (const typeName of typeNames.toSorted()) {
    let name = pascalCase(typeName.startsWith(`${prefix}_`) ? typeName.slice(prefix.length + 1) : typeName);
    if (taken.has(name) || /^\d/.test(name)) name = pascalCase(typeName);
    while (taken.has(name)) name += "_";
    for (const suffix of ["", ...(options.suffixes ?? [])]) taken.add(name + suffix);
    names.set(typeName, name);
  }
  return names;
}
