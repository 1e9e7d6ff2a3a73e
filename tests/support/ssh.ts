import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const SSH_KEYGEN = "/usr/bin/ssh-keygen";

const keygen = (args, input) => execFileSync(SSH_KEYGEN, args, { input, encoding: "utf8", stdio: "pipe" });

/** A key that ssh-keygen made, with a signers file that allows it as `name`. */
export function sshKey(directory, name, { type = "ed25519", passphrase = "" } = {}) {
  const [key, signers] = [join(directory, name), join(directory, `${name}.signers`)];
  keygen(["-q", "-t", type, "-N", passphrase, "-C", "", "-f", key]);
  const line = readFileSync(`${key}.pub`, "utf8").trim();
  writeFileSync(signers, `${name} ${line}\n`);
  return {
    key,
    signers,
    line,
    /** Has ssh-keygen write `file`.sig. */
    sign: (file, namespace = "cairn-bundle") =>
      writeFileSync(`${file}.sig`, keygen(["-Y", "sign", "-n", namespace, "-f", key], readFileSync(file))),
    /** What ssh-keygen says of `file`.sig. It throws if the signature is not good. */
    verify: (file, list = signers) =>
      keygen(["-Y", "verify", "-n", "cairn-bundle", "-f", list, "-I", name, "-s", `${file}.sig`], readFileSync(file)),
  };
}
