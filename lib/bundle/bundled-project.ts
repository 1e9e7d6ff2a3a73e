import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { setLastResort } from "../os/private-dir.ts";
import { loadProject, startDirectory } from "../project/load.ts";
import { type LocatedProvider, PROJECT_FILE, type Project } from "../project/project.ts";
import { terraformProject } from "../project/terraform-root.ts";
import { compareVersions } from "../project/versions.ts";
import type { Bundle } from "./container.ts";
import { placeIncluded, previewIncluded } from "./included.ts";
import { unpackFiles, unpackProvider } from "./unpack.ts";

/**
 * The project that a bundle carries, with the working directory as its root.
 * @throws `bundle_damaged`, `bundle_unpack`, `no_project`, `usage`
 */
export function bundledProject(bundle: Bundle, where: { dir?: string; file?: string }): Project {
  if (where.file !== undefined) {
    throw new CairnError({ code: "usage", message: "a bundle runs its own program, so it does not take -f" });
  }
  const root = startDirectory(where.dir);
  setLastResort(root);
  const { directory, main, single, release, stack } = bundle.manifest;
  const tree = realpathSync(unpackFiles(bundle, root));
  const dir = join(tree, directory);
  // With no project file, the name is that of the directory where the bundle was made.
  const bare = main === directory && !existsSync(join(dir, PROJECT_FILE)) ? terraformProject(dir) : undefined;
  const project = bare
    ? { ...bare, name: bundle.manifest.project }
    : loadProject({ dir, file: single ? join(tree, main) : undefined });
  // Whatever the bundle lacks is named at once, with no attempt to download it.
  process.env.CAIRN_OFFLINE = "1";
  let deploying = false;
  let prepared = false;
  let undo: (() => void) | undefined;
  const bundled: Project = {
    ...project,
    root,
    main: join(tree, main),
    runtime: "cairn",
    pluginDirs: undefined,
    configDir: join(root, ".cairn/site", project.name),
    supply: async (pkg, version) => supply(bundle, root, pkg, version),
    prepare() {
      if (prepared) return;
      prepared = true;
      if (deploying) undo = placeIncluded(bundle, root);
      else bundled.root = previewIncluded(bundle, root);
    },
    bundle: {
      id: bundle.id,
      release,
      stack,
      configDir: project.configDir,
      site: root,
      deploy() {
        deploying = true;
        const keep = (): void => {
          undo = undefined;
        };
        return { keep, takeBack: () => undo?.() };
      },
    },
  };
  return bundled;
}

function supply(bundle: Bundle, root: string, pkg: string, wanted: string | undefined): LocatedProvider | undefined {
  const carried = bundle.providers
    .filter((provider) => provider.package === pkg)
    .sort((a, b) => compareVersions(a.version ?? "", b.version ?? ""));
  // An object that an older bundle made is carried on by the newest version that this one has.
  const provider = carried.find(({ version }) => version === wanted?.replace(/^v/, "")) ?? carried.at(-1);
  if (!provider) return undefined;
  const { kind, source, version, sha256 } = provider;
  return { origin: { kind, source, version }, path: unpackProvider(bundle, provider, root), identity: sha256 };
}
