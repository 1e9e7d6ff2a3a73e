/** Reads the files of a zip or a tar, for an archive that another one holds. */
import { gunzipSync } from "node:zlib";

type PackedFile = [name: string, content: Uint8Array];

/** The files in the order in which they are stored. As in Pulumi, the name's ending gives the format. */
export function packedFiles(name: string, bytes: Buffer): Promise<PackedFile[]> {
  if (/\.(zip|jar)$/.test(name)) return zipFiles(bytes);
  if (/\.(tgz|tar\.gz)$/.test(name)) return tarFiles(gunzipSync(bytes));
  if (name.endsWith(".tar")) return tarFiles(bytes);
  throw new Error("it is not a directory, nor a .zip, .jar, .tar, .tgz or .tar.gz file");
}

async function zipFiles(bytes: Buffer): Promise<PackedFile[]> {
  const { fromBufferPromise } = await import("yauzl");
  const zip = await fromBufferPromise(bytes, { decodeStrings: false });
  const files: PackedFile[] = [];
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileNameRaw.toString();
    if (name.endsWith("/")) continue;
    files.push([name, Buffer.concat(await Array.fromAsync<Buffer>(await zip.openReadStreamPromise(entry)))]);
  }
  return files;
}

async function tarFiles(bytes: Buffer): Promise<PackedFile[]> {
  const { Parser } = await import("tar/parse");
  const files: PackedFile[] = [];
  return new Promise((resolve, reject) => {
    const parser = new Parser({ strict: true });
    parser.on("entry", (entry: import("tar").ReadEntry) => {
      const isFile = entry.type === "File" || entry.type === "OldFile";
      if (!isFile && entry.type !== "Directory") reject(new Error(`${entry.path} in it is not a file or a directory`));
      const chunks: Buffer[] = [];
      entry.on("end", () => isFile && files.push([entry.path, Buffer.concat(chunks)]));
      entry.on("data", (chunk) => chunks.push(chunk));
    });
    parser.on("error", reject).on("end", () => resolve(files));
    parser.end(bytes);
  });
}
