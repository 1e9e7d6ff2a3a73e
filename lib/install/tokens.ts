const PREFIXES = ["CAIRN_TOKEN_", "TF_TOKEN_"];

/** The variable for a host: each `.` is written `_`, and each `-` as `__`. */
export function tokenVariable(url: URL): string {
  return `CAIRN_TOKEN_${url.hostname.replaceAll("-", "__").replaceAll(".", "_")}`;
}

/** The host's token. A variable that names the port too, after `:` or `_`, outranks one that does not. */
export function tokenFor(url: URL, env: Record<string, string | undefined>): string | undefined {
  const hosts = [url.host, url.host.replace(":", "."), url.hostname];
  for (const prefix of PREFIXES) {
    const tokens = new Map<string, string>();
    for (const [name, token] of Object.entries(env)) {
      if (!name.startsWith(prefix) || !token?.trim()) continue;
      tokens.set(name.slice(prefix.length).replaceAll("__", "-").replaceAll("_", ".").toLowerCase(), token.trim());
    }
    const host = hosts.find((each) => tokens.has(each));
    if (host !== undefined) return tokens.get(host);
  }
  return undefined;
}
