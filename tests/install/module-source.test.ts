import { expect, test } from "bun:test";
import { parseModuleSource } from "../../lib/install/module-source.ts";

test.each([
  ["a/b/aws", "registry", "a/b/aws", ""],
  ["registry.terraform.io/a/b/aws//modules/x/", "registry", "a/b/aws", "modules/x"],
  ["Example.com:8443/a/b/aws", "registry", "example.com:8443/a/b/aws", ""],
  ["github.com/a/b", "git", "git::https://github.com/a/b", ""],
  ["github.com/a/b.git//c?ref=v1", "git", "git::https://github.com/a/b?ref=v1", "c"],
  ["github.com/a/b/c", "git", "git::https://github.com/a/b", "c"],
  ["git@example.com:a/b.git//c", "git", "git::ssh://example.com/a/b", "c"],
  ["git::ssh://git@example.com/a/b.git?depth=1&ref=x/y", "git", "git::ssh://example.com/a/b?ref=x/y", ""],
  ["git::https://me:secret@example.com/b", "git", "git::https://example.com/b", ""],
  ["https://example.com/m.tar.gz//*", "archive", "https://example.com/m.tar.gz", "*"],
  ["https://example.com/m?archive=zip", "archive", "https://example.com/m", ""],
  ["https://example.com/m", "pointer", "https://example.com/m", ""],
  ["/srv/modules//a", "directory", "/srv/modules", "a"],
])("%s is a %s source", (source, kind, id, subdir) => {
  expect(parseModuleSource(source)).toMatchObject({ from: { kind }, id, subdir });
});

test.each([
  ["modules/vpc", "not a valid source"],
  ["a/b/aws//../..", "outside its package"],
  ["s3::https://example.com/m.zip", "comes from s3"],
  ["oci://example.com/m", "comes from oci"],
  ["https://example.com/m.tar.xz", "only zip"],
  ["git::--help", "not a git address"],
  ["git::https://example.com/b?ref=--all", "ref that git does not allow"],
  ["git::ssh://example.com/b?sshkey=abc", '"sshkey"'],
])("%s is refused", (source, message) => {
  expect(() => parseModuleSource(source)).toThrow(message);
});
