import { expect, test } from "bun:test";
import { tokenFor } from "../../lib/install/tokens.ts";

test("a host's token is found under each spelling of its variable, Cairn's and the port's first", () => {
  const url = new URL("https://my-registry.example.com:8443/x");
  expect(tokenFor(url, { CAIRN_TOKEN_my__registry_example_com: "a", TF_TOKEN_my__registry_example_com: "b" })).toBe(
    "a",
  );
  expect(tokenFor(url, { "TF_TOKEN_MY-REGISTRY.example.com": "b" })).toBe("b");
  expect(
    tokenFor(url, { CAIRN_TOKEN_my__registry_example_com: "a", CAIRN_TOKEN_my__registry_example_com_8443: "c" }),
  ).toBe("c");
  expect(tokenFor(url, { CAIRN_TOKEN_example_com: "a" })).toBeUndefined();
});
