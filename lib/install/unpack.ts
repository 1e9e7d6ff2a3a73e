import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";

export const ARCHIVE_LIMITS = { bytes: 8 * 2 ** 30, files: 100_000 } as const;

type Member = { name: string } & (
  | { kind: "file"; executable: boolean; content: AsyncIterable<Buffer> }
  | { kind: "directory" }
  /** `target` is from the archive's root. */
  | { kind: "link"; target: string }
  | { kind: "special" }
);

export interface Contents {
  /** The SHA-256 of each file, by its path. */
  digests: Map<string, string>;
  /** The directories that the archive lists, as it spells them. */
  directories: string[];
}

type Take = (member: Member) => Promise<void>;

/**
 * Unpacks a zip or a gzipped tar into a new directory. It makes only files and directories, so nothing can be
 * written through a link: a link to a file of the archive becomes a copy. `what` names the archive in messages.
 * @throws `unsafe_archive`, `invalid_archive`
 */
export async function unpack(archive: string, dir: string, what: string): Promise<Contents> {
  const directories: string[] = [];
  const digests = new Map<string, string>();
  const links = new Map<string, string>();
  const budget = { ...ARCHIVE_LIMITS } as { bytes: number; files: number };
  const refuse = (cause: string): CairnError =>
    new CairnError({ code: "unsafe_archive", message: `${what} is refused: ${cause}`, hint: "Nothing was installed." });
  const write = async (name: string, content: AsyncIterable<Buffer>, executable: boolean): Promise<void> => {
    if (digests.has(name)) throw refuse(`it holds ${JSON.stringify(name)} twice`);
    fs.mkdirSync(dirname(join(dir, name)), { recursive: true });
    const fd = fs.openSync(join(dir, name), "wx", executable ? 0o755 : 0o644);
    const hash = createHash("sha256");
    try {
      for await (const chunk of content) {
        budget.bytes -= chunk.length;
        if (budget.bytes < 0) throw refuse(`it unpacks to more than ${ARCHIVE_LIMITS.bytes / 2 ** 30} GB`);
        hash.update(chunk);
        fs.writeFileSync(fd, chunk);
      }
      fs.fsyncSync(fd);
    } finally {
      fs.closeSync(fd);
    }
    digests.set(name, hash.digest("hex"));
  };
  const take: Take = async (member) => {
    const [name, quoted] = [posix.normalize(member.name), JSON.stringify(member.name)];
    if (--budget.files < 0) throw refuse(`it holds more than ${ARCHIVE_LIMITS.files} files`);
    if (escapes(member.name)) throw refuse(`the path ${quoted} escapes its directory`);
    if (member.kind === "special") throw refuse(`${quoted} is not a file`);
    if (member.kind === "directory") directories.push(member.name);
    if (member.kind === "file") await write(name, member.content, member.executable);
    if (member.kind !== "link") return;
    if (escapes(member.target)) throw refuse(`the link ${quoted} escapes its directory`);
    links.set(name, member.target);
  };
  try {
    fs.mkdirSync(dir, { recursive: true });
    await (archive.endsWith(".zip") ? readZip : readTar)(archive, take);
    for (const [name, target] of links) {
      if (!digests.has(target)) throw refuse(`the link ${JSON.stringify(name)} leads to no file of the archive`);
      const file = join(dir, target);
      await write(name, fs.createReadStream(file), (fs.statSync(file).mode & 0o100) !== 0);
    }
  } catch (error) {
    if (error instanceof CairnError || /^E(NOSPC|DQUOT|ACCES|ROFS)$/.test(codeOf(error) ?? "")) throw error;
    throw new CairnError({ code: "invalid_archive", message: `${what} is damaged or cut off: ${messageOf(error)}` });
  }
  return { digests, directories };
}

function escapes(path: string): boolean {
  return /^([/\\]|[A-Za-z]:)|\p{Cc}/u.test(path) || path.split(/[/\\]/).includes("..");
}

function linkTarget(name: string, text: string): string {
  return posix.isAbsolute(text) ? text : posix.join(posix.dirname(name), text);
}

async function readZip(archive: string, take: Take): Promise<void> {
  const [{ openPromise }, { crc32 }] = await Promise.all([import("yauzl"), import("node:zlib")]);
  // Names stay undecoded, so that `take` is what judges them.
  const zip = await openPromise(archive, { decodeStrings: false, autoClose: false });
  try {
    for await (const entry of zip.eachEntry()) {
      const name = entry.fileNameRaw.toString();
      const mode = entry.externalFileAttributes >>> 16;
      const content = (async function* (): AsyncGenerator<Buffer> {
        let checksum = 0;
        for await (const chunk of await zip.openReadStreamPromise(entry)) {
          checksum = crc32(chunk, checksum);
          yield chunk;
        }
        if (checksum !== entry.crc32) throw new Error(`${JSON.stringify(name)} fails its checksum`);
      })();
      if (name.endsWith("/")) await take({ name, kind: "directory" });
      else if ((mode & fs.constants.S_IFMT) !== fs.constants.S_IFLNK) {
        await take({ name, kind: "file", executable: (mode & 0o100) !== 0, content });
      } else if (entry.uncompressedSize > 4096) await take({ name, kind: "special" });
      else {
        const text = Buffer.concat(await Array.fromAsync(content)).toString();
        await take({ name, kind: "link", target: linkTarget(name, text) });
      }
    }
  } finally {
    zip.close();
  }
}

async function readTar(archive: string, take: Take): Promise<void> {
  const { Parser } = await import("tar/parse");
  const input = fs.createReadStream(archive);
  try {
    await new Promise<void>((resolve, reject) => {
      let taken = Promise.resolve();
      const parser = new Parser({ strict: true });
      parser.on("entry", (entry: import("tar").ReadEntry) => {
        const [name, link] = [entry.path, entry.linkpath ?? ""];
        const members: Record<string, Member> = {
          File: { name, kind: "file", executable: ((entry.mode ?? 0) & 0o100) !== 0, content: entry },
          Directory: { name, kind: "directory" },
          SymbolicLink: { name, kind: "link", target: linkTarget(name, link) },
          Link: { name, kind: "link", target: posix.normalize(link) },
        };
        taken = taken
          .then(() => take(members[entry.type] ?? { name, kind: "special" }))
          .then(() => void entry.resume());
        taken.catch(reject);
      });
      parser.on("error", reject).on("end", () => taken.then(resolve, reject));
      input.on("error", reject).pipe(parser as unknown as NodeJS.WritableStream);
    });
  } finally {
    input.destroy();
  }
}
