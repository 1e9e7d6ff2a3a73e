/** Content hashes for assets and archives, as Pulumi computes them, so that a stack moves between the two unchanged. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  containsSecret,
  containsUnknown,
  isObject,
  mapProperties,
  type PropertyMap,
  reveal,
  rewrite,
  SIG,
  secret,
  someValue,
  type Value,
} from "../model/value.ts";
import { packedFiles } from "./packed-files.ts";
import { TAR_END, tarHeader, tarPadding } from "./tar-header.ts";

const MAX_REMOTE_BYTES = 16 * 2 ** 30;

/**
 * The properties with a `hash` in each asset and archive.
 * @throws `asset_unreadable`
 */
export async function hashAssets(properties: PropertyMap, root: string): Promise<PropertyMap> {
  const found: PropertyMap[] = [];
  someValue(properties, (value) => {
    if (isContent(value) && !value.hash && !containsUnknown(value)) found.push(value);
    return false;
  });
  const hashes = new Map<Value, string>();
  for (const content of found) hashes.set(content, await hashOf(reveal(content) as PropertyMap, root));
  const stamp = (value: Value): Value =>
    rewrite(value, (item) => {
      if (!isContent(item)) return undefined;
      // Pulumi's SDK also sends the marks of its classes, which its engine drops.
      const fields = Object.fromEntries(Object.entries(item).filter(([key]) => !key.startsWith("__")));
      const hash = hashes.get(item);
      const stamped = { ...mapProperties(fields, stamp), ...(hash && { hash }) };
      // A digest would give a short secret away, and providers expect plain fields.
      return containsSecret(stamped) ? secret(reveal(stamped)) : stamped;
    });
  return mapProperties(properties, stamp);
}

function isContent(value: Value): value is PropertyMap {
  return isObject(value) && (value[SIG] === ASSET_SIG || value[SIG] === ARCHIVE_SIG);
}

async function hashOf(content: PropertyMap, root: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    if (content[SIG] === ARCHIVE_SIG && (await isUnpacked(content, root))) {
      const names = new Set<string>();
      for await (const [name, data] of membersOf(content, root, "")) {
        if (names.has(name)) continue;
        names.add(name);
        hash.update(tarHeader(name, data.length)).update(data).update(tarPadding(data.length));
      }
      hash.update(TAR_END);
    } else return await readBytes(content, root, digestOf);
  } catch (error) {
    throw error instanceof CairnError ? error : unreadable(content, error);
  }
  return hash.digest("hex");
}

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a directory, which needs a FileArchive",
};

function unreadable({ path, uri }: PropertyMap, error: unknown): CairnError {
  // A URL's user and its query may hold credentials.
  const url = String(uri)
    .replace(/\/\/[^/]*@/, "//")
    .replace(/[?#].*/, "");
  const source = (error as { path?: string }).path ?? path ?? url;
  const cause = CAUSES[codeOf(error) ?? ""] ?? messageOf(error);
  return new CairnError({ code: "asset_unreadable", message: `cannot read the asset ${source}: ${cause}` });
}

function pathOf({ path, uri }: PropertyMap, root: string): string | undefined {
  if (path) return resolve(root, String(path));
  return String(uri).startsWith("file:") ? fileURLToPath(String(uri)) : undefined;
}

async function isUnpacked(archive: PropertyMap, root: string): Promise<boolean> {
  const path = pathOf(archive, root);
  return path === undefined ? !archive.uri : (await stat(path)).isDirectory();
}

/** Lends the content to `read`, which starts again if a download is cut off. */
async function readBytes<T>(
  content: PropertyMap,
  root: string,
  read: (chunks: AsyncIterable<Uint8Array> | Uint8Array[]) => Promise<T>,
): Promise<T> {
  const path = pathOf(content, root);
  if (path !== undefined) {
    if ((await stat(path)).isCharacterDevice() && path !== "/dev/null")
      throw new Error("it is a device, which may never end");
    return read(createReadStream(path));
  }
  if (!content.uri) return read([Buffer.from(String(content.text ?? ""))]);
  const { exchange, limited, throwIfTransient, withRetries } = await import("../os/http.ts");
  return withRetries(() =>
    exchange(new URL(String(content.uri)), { follow: true }, (reply) => {
      throwIfTransient(reply);
      if (reply.status < 200 || reply.status > 299) throw new Error(`the server answered ${reply.status}`);
      return read(limited(reply, MAX_REMOTE_BYTES));
    }),
  );
}

async function digestOf(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}

/** An archive's files in order of name; those of a packed archive inside it, in the order that it has them. */
async function* membersOf(content: PropertyMap, root: string, name: string): AsyncGenerator<[string, Uint8Array]> {
  const path = pathOf(content, root);
  if (content[SIG] === ASSET_SIG || !(await isUnpacked(content, root))) {
    const bytes = Buffer.concat(await readBytes(content, root, (chunks) => Array.fromAsync(chunks)));
    if (content[SIG] === ASSET_SIG) return yield [name, bytes];
    const source = path ?? new URL(String(content.uri)).pathname;
    try {
      for (const [inner, data] of await packedFiles(source, bytes)) yield [join(name, inner), data];
    } catch (error) {
      throw new CairnError({
        code: "asset_unreadable",
        message: `cannot read the archive ${source}: ${messageOf(error)}`,
      });
    }
    return;
  }
  if (path !== undefined) return yield* filesUnder(path, name);
  const members = isObject(content.assets) ? content.assets : {};
  for (const key of Object.keys(members).sort(byBytes)) {
    const member = members[key] as Value;
    if (!isContent(member)) {
      throw new CairnError({
        code: "asset_unreadable",
        message: `${JSON.stringify(key)} in an AssetArchive is not an asset or an archive`,
      });
    }
    yield* membersOf(member, root, name || member[SIG] === ARCHIVE_SIG ? join(name, key) : key);
  }
}

/** As in Pulumi, a link to a file is followed and one to a directory is not. Neither tool's own folder counts. */
async function* filesUnder(directory: string, prefix: string): AsyncGenerator<[string, Uint8Array]> {
  const entries = await readdir(directory, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => byBytes(a.name, b.name))) {
    if (entry.name === ".pulumi" || entry.name === ".cairn") continue;
    const [path, name] = [join(directory, entry.name), join(prefix, entry.name)];
    if (entry.isDirectory()) yield* filesUnder(path, name);
    else if ((await stat(path)).isFile()) yield [name, await readFile(path)];
  }
}

function byBytes(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}
