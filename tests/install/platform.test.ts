import { expect, test } from "bun:test";
import { parsePlatform } from "../../lib/install/platform.ts";

test("a platform is read in the spellings that people use", () => {
  expect(["linux-x64", "linux_x86_64", "linux/amd64", "linux-x64-musl"].map(parsePlatform)).toEqual(
    Array(4).fill("linux_amd64"),
  );
  expect(() => parsePlatform("../x")).toThrow("not a platform");
});
