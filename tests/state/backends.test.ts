import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { openBackend } from "../../lib/state/backends.ts";
import { directories } from "../support/project.ts";

const directory = directories();

test.each([
  ["state", "/project/state"],
  ["file:///srv/my%20state/", "/srv/my state"],
  ["postgres://ann:planted@127.0.0.1/infra", "postgres://127.0.0.1:5432/infra"],
  ["postgresql://ann@[::1]:6000/infra?password=planted@1&schema=iac", "postgres://[::1]:6000/infra?schema=iac"],
  ["postgres://ann:pla@nted@127.0.0.1/infra", "postgres://127.0.0.1:5432/infra"],
  ["s3://key:planted@bucket/a//b/?endpoint=http://127.0.0.1:9000/", "s3://bucket/a/b?endpoint=http://127.0.0.1:9000"],
])("%s is shown as %s", async (address, label) => {
  await using backend = await openBackend(address, "/project", {});
  expect(backend.label).toBe(label);
});

test.each([
  "postgres://ann:12/planted@127.0.0.1/infra",
  "postgres://ann:12?planted@127.0.0.1/infra",
  "postgres://ann:12#planted@127.0.0.1/infra",
  "postgres://ann:%planted@127.0.0.1/infra",
  "postgres://ann:planted@127.0.0.1:port/infra",
  "postgres://127.0.0.1/infra?password=a&planted",
  "postgres://127.0.0.1/infra?sslmode=planted",
  "postgres:/ann:planted@127.0.0.1/infra",
  " postgres://ann:planted@127.0.0.1/infra",
  "host=127.0.0.1 password=planted",
  "mysql://ann:planted@127.0.0.1/infra",
  "s3://key:pl/planted@bucket/prefix",
  "s3://bucket?endpoint=http://key:planted@127.0.0.1",
  "s3://bucket?endpoint=planted",
  "s3://bucket?lease=planted",
  "s3:///prefix",
  "file://relative/path",
])("%s is refused, and the error does not repeat it", async (address) => {
  const error = await openBackend(address, "/project", {}).catch((error) => error);
  expect(error.code).toBe("invalid_backend");
  expect(JSON.stringify(error.problems)).not.toContain("planted");
});

test("~ is the home directory, unless the state is in a directory of that name already", async () => {
  const root = directory();
  const label = async () => (await openBackend("~/state", root, { HOME: "/home/ann" })).label;
  expect(await label()).toBe("/home/ann/state");
  mkdirSync(`${root}/~/state`, { recursive: true });
  expect(await label()).toBe(`${root}/~/state`);
});
