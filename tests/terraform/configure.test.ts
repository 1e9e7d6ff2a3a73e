import { expect, test } from "bun:test";
import { secret } from "../../lib/model/value.ts";
import { failure } from "./driver.ts";
import { attribute, block, error, fakes, ID } from "./fake-provider.ts";

const fake = fakes();
const name = attribute("name", "string");

test("text from stack config is converted by the schema, and sensitive keys are recorded as secrets", async () => {
  const token = attribute("token", "string", { optional: true, sensitive: true });
  const config = [
    attribute("port", "number"),
    attribute("insecure", "bool"),
    attribute("hosts", ["list", "string"]),
    name,
    token,
    block("login", "list", [token]),
  ];
  const { provider, last } = await fake([ID], { config, configure: false });
  const values = { port: "007", insecure: "true", hosts: '["a"]', name: "[1]", token: "t", login: '{"token":"u"}' };
  const checked = await provider.checkConfig("p", values);
  expect(checked).toEqual({ ...values, token: secret("t"), login: secret(values.login) });
  await provider.configure("p", checked);
  expect(last("configure").config).toEqual({
    port: 7,
    insecure: true,
    hosts: ["a"],
    name: "[1]",
    token: "t",
    login: [{ token: "u" }],
  });
  expect(await failure(provider.checkConfig("p", { prot: "1" }))).toMatchObject([
    {
      message: "in the configuration of the provider fake, prot is not a known property",
      hint: 'Did you mean "port"?',
    },
  ]);
});

test("the provider decides whether a required setting is missing, since its environment may supply it", async () => {
  const config = [attribute("address", "string", { required: true })];
  const satisfied = await fake([ID], { config, configure: false });
  await satisfied.provider.configure("p", await satisfied.provider.checkConfig("p", {}));
  expect(satisfied.methods()).toEqual(["validateProvider", "configure"]);
  expect(satisfied.last("configure").config).toEqual({ address: null });

  // A configuration that was recorded as valid reaches `configure` with no check before it.
  const on = { validateProvider: () => ({ diagnostics: [error("Missing required argument", "address")] }) };
  const lacking = await fake([ID], { config, configure: false, on });
  expect(await failure(lacking.provider.configure("p", {}))).toEqual([
    { code: "invalid_input", message: "in the configuration of the provider fake, address is required" },
  ]);
  expect(lacking.methods()).toEqual(["validateProvider"]);
});

test("headers that carry a credential are recorded as secrets, and the others are not", async () => {
  const { provider } = await fake([ID], { config: [attribute("headers", ["map", "string"])], configure: false });
  const headers = { Authorization: "Bearer t", "X-Api-Key": "k", Accept: "application/json" };
  expect(await provider.checkConfig("p", { headers })).toEqual({
    headers: { Authorization: secret("Bearer t"), "X-Api-Key": secret("k"), Accept: "application/json" },
  });
  const text = JSON.stringify(headers);
  expect(await provider.checkConfig("p", { headers: text })).toEqual({ headers: secret(text) });
});
