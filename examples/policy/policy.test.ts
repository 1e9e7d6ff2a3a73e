import { expect, test } from "bun:test";
import { checkPolicy } from "cairn/policy";
import { keepDatabases, noOpenSsh } from "./policy.ts";

const group = (cidr: string) => ({
  terraformType: "aws_security_group",
  after: { ingress: [{ protocol: "tcp", fromPort: 0, toPort: 1024, cidrBlocks: [cidr] }] },
});

test("a range of ports that holds 22 may be open to an office, but not to the world", async () => {
  expect(await checkPolicy(noOpenSsh, [group("192.0.2.0/24")])).toEqual([]);
  expect(await checkPolicy(noOpenSsh, [group("0.0.0.0/0")])).toMatchObject([{ policy: "no-open-ssh" }]);
});

test("a replacement deletes a database too", async () => {
  expect(await checkPolicy(keepDatabases, [{ terraformType: "aws_db_instance", action: "replace" }])).toHaveLength(1);
});
