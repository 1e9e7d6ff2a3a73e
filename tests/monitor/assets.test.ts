import { expect, test } from "bun:test";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { secret, UNKNOWN } from "../../lib/model/value.ts";
import { hashAssets } from "../../lib/monitor/assets.ts";
import { AssetArchive, FileArchive, FileAsset, RemoteAsset, StringAsset } from "../../lib/sdk/asset.ts";
import { serializeValue } from "../../lib/sdk/serialize.ts";
import { sha256, tarball, zip } from "../support/archives.ts";
import { projects } from "../support/project.ts";

const made = projects()({ "data/one.txt": "1", "data/sub/two.txt": "2", "data/sub.txt": "3", "data/B": "B" });
mkdirSync(made.path("data/empty"));
symlinkSync("one.txt", made.path("data/link"));
symlinkSync("sub", made.path("data/dirlink"));
const packed = { "z.txt": "z", "./a/b.txt": "b", empty: "" };
writeFileSync(made.path("p.zip"), zip({ "a/": "", ...packed }));
writeFileSync(made.path("p.tgz"), tarball(packed));
writeFileSync(made.path("p.tar"), gunzipSync(tarball(packed)));
const holding = (path) => new AssetArchive({ sub: new FileArchive(path), top: new StringAsset("t") });

const hashOf = async (content) => (await hashAssets({ content: await serializeValue(content) }, made.dir)).content.hash;
const named = (name) => new AssetArchive({ [name]: new StringAsset("x") });

// The hashes are those that Pulumi 3.125 records for the same archives.
test.each([
  ["a directory", new FileArchive("data"), "1e89da8fd6fce98d0c7305f9a1b4be6753f7772b80d94c450d98ff69816b781f"],
  ["no files", new AssetArchive({}), "5f70bf18a086007016e948b04aed3b82103a36bea41755b6cddfaf10ace3c6ef"],
  [
    "assets",
    new AssetArchive({ b: new StringAsset("b"), "a/x": new FileAsset("data/one.txt") }),
    "565861a8de4021bec9aa4a9d21d9a3f6cb32a2e88554ca89b68b75a6132a17a1",
  ],
  [
    "archives",
    new AssetArchive({ sub: new FileArchive("data"), in: new AssetArchive({ k: new StringAsset("k") }) }),
    "6253234e108e7542695d9308904ff796317b475b0d88477bba27cef846854716",
  ],
  [
    "a directory at its top",
    new AssetArchive({ ".": new FileArchive("data") }),
    "1e89da8fd6fce98d0c7305f9a1b4be6753f7772b80d94c450d98ff69816b781f",
  ],
  [
    "a long path",
    named(`${"d".repeat(90)}/${"f".repeat(90)}`),
    "f2cabd709bc854067f1f3a53b14d706d46734f8e2de7bdaac3ae3a897a9fb63f",
  ],
  ["a .tar file", holding("p.tar"), "87fbf6c86213d78f1584be1b657ba6c0d21ab4d746ccaf8d1c2479c04df6aeea"],
  ["a .tgz file", holding("p.tgz"), "87fbf6c86213d78f1584be1b657ba6c0d21ab4d746ccaf8d1c2479c04df6aeea"],
  ["a .zip file", holding("p.zip"), "87fbf6c86213d78f1584be1b657ba6c0d21ab4d746ccaf8d1c2479c04df6aeea"],
  ["a long name", named("f".repeat(120)), "ecfd9ca254c46c92449932a9dff70d504304cbf894c88328c3e843f5d7340b57"],
  ["a name beyond ASCII", named("dir/é.txt"), "8855c2b33a548ed3abf3cafc8d92328cfe4280bf89aac2126ce3f6fe296cd04c"],
])("an archive of %s has Pulumi's hash", async (_what, archive, hash) => {
  expect(await hashOf(archive)).toBe(hash);
});

test("an asset's hash is that of its content, wherever that is", async () => {
  using server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: ({ url }) => new Response("1", { status: url.endsWith("/one") ? 200 : 404 }),
  });
  const places = [
    new FileAsset("data/one.txt"),
    new RemoteAsset(pathToFileURL(made.path("data/one.txt")).href),
    new RemoteAsset(`${server.url}one`),
  ];
  for (const asset of [new StringAsset("1"), ...places]) expect(await hashOf(asset)).toBe(sha256("1"));
  await expect(hashOf(new RemoteAsset(`${server.url}gone?token=t`))).rejects.toThrow(
    `${server.url}gone: the server answered 404`,
  );
  await expect(hashOf(new FileAsset("data"))).rejects.toThrow("needs a FileArchive");
});

test("an unknown text gets no hash, and a secret one keeps its digest secret", async () => {
  expect(await hashOf(new StringAsset(UNKNOWN))).toBeUndefined();
  const { content } = await hashAssets({ content: await serializeValue(new StringAsset(secret("pin"))) }, made.dir);
  expect(content).toEqual(secret(expect.objectContaining({ text: "pin", hash: sha256("pin") })));
});

test("an archive inside another is named when it can't be unpacked", async () => {
  writeFileSync(made.path("link.tgz"), tarball({ here: { link: "there" } }));
  made.write({ "bad.zip": "nonsense", "bad.tar": "nonsense".repeat(200), "bad.tgz": "nonsense" });
  for (const path of ["link.tgz", "bad.zip", "bad.tar", "bad.tgz", "data/one.txt"]) {
    await expect(hashOf(holding(path))).rejects.toThrow(`cannot read the archive ${made.path(path)}: `);
  }
});
