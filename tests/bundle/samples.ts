import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeBundle } from "../../lib/bundle/write.ts";

/** An ELF header and nothing else, which stands in for the runtime where no bundle is run. */
export const RUNTIME = Buffer.alloc(64);
RUNTIME.write("\x7fELF", "latin1");
RUNTIME.writeUInt16LE(62, 18);
RUNTIME.writeUInt32LE(64, 40);

/** Writes a small bundle into the directory. `files` are included files, by path. */
export function sampleBundle(directory, { files = {}, provider, versions = ["1.0.0"] } = {}) {
  let count = 0;
  const loose = (content) => {
    const from = join(directory, `part-${count++}`);
    writeFileSync(from, content);
    return from;
  };
  const origin = { package: "thing", kind: "terraform", source: "acme/thing" };
  writeBundle(join(directory, "bundle"), {
    project: "sample",
    cairn: "0.1.0",
    platform: "linux_amd64",
    directory: ".",
    main: "index.ts",
    packages: [],
    runtime: { from: loose(RUNTIME), size: RUNTIME.length },
    files: [
      { path: "cairn.yaml", role: "config", from: loose("name: sample\n") },
      { path: "index.ts", role: "program", from: loose("export const answer = 42;\n") },
      ...Object.entries(files).map(([path, content]) => ({ path, role: "include", from: loose(content) })),
    ],
    providers: provider
      ? versions.map((version) => ({ ...origin, version, name: "terraform-provider-thing", from: loose(provider) }))
      : [],
  });
  return join(directory, "bundle");
}
