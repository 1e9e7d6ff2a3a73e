import { expect, test } from "bun:test";
import { generateKeyPairSync } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { tlsAttempts } from "../../lib/state/postgres-tls.ts";
import { directories } from "../support/project.ts";

const directory = directories();

test("a client certificate that can't be read is not blamed on its key", () => {
  const home = directory();
  const sslkey = join(home, "client.key");
  const { privateKey } = generateKeyPairSync("ed25519");
  writeFileSync(sslkey, privateKey.export({ type: "pkcs8", format: "pem" }), { mode: 0o600 });
  const attempts = tlsAttempts({ sslcert: home, sslkey }, { HOME: home });
  expect(() => attempts("127.0.0.1")).toThrow("cannot read the backend's sslcert");
});
