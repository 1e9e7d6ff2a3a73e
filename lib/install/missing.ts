import { CairnError } from "../model/errors.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import { didYouMean } from "../model/suggest.ts";
import type { Project } from "../project/project.ts";
import { cacheEntries, cacheRoot } from "./cache.ts";
import type { Wanted } from "./find.ts";
import { LOCK_FILE } from "./lock-file.ts";
import { localCopies, otherPlaces, pluginPath } from "./plugin-path.ts";
import { describe } from "./requirement.ts";

export function isOffline(): boolean {
  return !["", "0", "false"].includes(process.env.CAIRN_OFFLINE ?? "");
}

/** Names the provider, the places searched, the other versions that are there, and the way to get it. */
export function missingProvider(project: Project, { requirement, pin, platform }: Wanted): CairnError {
  const dirs = pluginPath();
  const places = [
    dirs.length > 0 ? `CAIRN_PLUGIN_PATH (${dirs.join(", ")})` : "CAIRN_PLUGIN_PATH (not set)",
    `the cache (${cacheRoot()})`,
    ...otherPlaces(project, requirement),
  ];
  const others = [
    ...localCopies(project, requirement),
    ...cacheEntries(requirement, platform).filter((entry) => entry.offered),
  ].map((copy) => `${copy.version ?? "one"}${copy.platform ? ` for ${copy.platform}` : ""}`);
  const name = pin ? `${describe(requirement, pin.version)} (pinned by ${LOCK_FILE})` : describe(requirement);
  const lines = [
    `the provider ${name} is not installed for the platform ${platform}${isOffline() ? ", and CAIRN_OFFLINE is set" : ""}`,
    `searched: ${places.join(", ")}`,
    ...(others.length > 0 ? [`found only: ${[...new Set(others)].join(", ")}`] : []),
  ];
  const declared = pin !== undefined || Object.hasOwn(project.providers, requirement.pkg);
  const url = requirement.kind === "pulumi" && requirement.url ? ` --url ${requirement.url}` : "";
  const add = `cairn provider add pulumi:${requirement.source}@${requirement.version ?? "VERSION"}${url}`;
  const install = declared || PROVIDER_KINDS[requirement.kind].installedByRun ? "cairn provider install" : add;
  const mirror = `On a machine with a network, run "cairn provider mirror DIR --platform ${platform}", bring DIR here and set CAIRN_PLUGIN_PATH to it.`;
  const hints = [
    declared ? undefined : didYouMean(requirement.pkg, ["builtin", ...Object.keys(project.providers)]),
    isOffline() && declared ? undefined : `Run "${install}".`,
    isOffline() ? mirror : undefined,
    declared || requirement.version || project.flavor !== "cairn"
      ? undefined
      : `For a Terraform provider, run "cairn provider add NAMESPACE/${requirement.pkg}".`,
  ];
  return new CairnError({ code: "provider_missing", message: lines.join("\n"), hint: hints.filter(Boolean).join(" ") });
}
