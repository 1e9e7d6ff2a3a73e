import { expect, test } from "bun:test";
import { propertyKeys } from "../../lib/schema/names.ts";
import { buildPackageIndex, entryFor } from "../../lib/schema/package-index.ts";

const indexOf = (pkg, resources, dataSources = []) =>
  buildPackageIndex(pkg, {
    config: [],
    resources: new Map(resources.map((name) => [name, []])),
    dataSources,
    ephemerals: new Map(),
    functions: new Map(),
  });

test("a token has the project's name for the package, and the type's name without the provider's prefix", () => {
  const index = indexOf("cloud", ["aws_s3_bucket"], ["aws_caller_identity"]);
  expect(entryFor(index.resources, "cloud:index/s3Bucket:S3Bucket").name).toBe("aws_s3_bucket");
  expect(index.dataSources.getCallerIdentity.token).toBe("cloud:index/getCallerIdentity:getCallerIdentity");
  expect(entryFor(index.resources, "cloud:other/s3Bucket:S3Bucket")).toBeUndefined();
});

test("a name that would be taken, empty or no identifier keeps its prefix", () => {
  const index = indexOf(
    "x",
    ["acme_provider", "acme_3d_model", "acme_ip_4", "acme_ip4"],
    ["acme", "acme_job", "acme_job_output"],
  );
  expect(Object.keys(index.resources).sort()).toEqual(["Acme3dModel", "AcmeIp4", "AcmeProvider", "Ip4"]);
  expect(Object.keys(index.dataSources)).toEqual(["getAcme", "getJob", "getAcmeJobOutput"]);
});

test("two attributes never share a key", () => {
  expect([...propertyKeys(["_hidden", "ip4", "ip_4", "ipv6_cidr_block"]).values()]).toEqual([
    "_hidden",
    "ip4",
    "ip_4",
    "ipv6CidrBlock",
  ]);
});
