// libpq's rules for TLS: whether to use it, whom to trust, and which certificate to show.
import { createPrivateKey } from "node:crypto";
import { existsSync, readdirSync, statSync } from "node:fs";
import { isIP } from "node:net";
import { join } from "node:path";
import tls, { type ConnectionOptions, type PeerCertificate } from "node:tls";
import { messageOf } from "../model/errors.ts";
import { readBounded, SETTINGS_BYTES } from "../os/bounded-read.ts";
import type { Environment } from "../secrets/credentials.ts";
import { invalidBackend } from "./backend-url.ts";
import { choiceOf, inHome, type Parameters } from "./postgres-parameters.ts";

const MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const;
const VERSIONS = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"] as const;

type Mode = (typeof MODES)[number];

/** The ways to try a host, in order. `false` is with no TLS. */
type TlsAttempts = (host: string) => (ConnectionOptions | false)[];

/** @throws `invalid_backend` */
export function tlsAttempts(given: Parameters, env: Environment): TlsAttempts {
  const trustsSystem = given.sslrootcert === "system";
  const mode = choiceOf(given, "sslmode", MODES) ?? (trustsSystem ? "verify-full" : "prefer");
  if (trustsSystem && mode !== "verify-full")
    throw invalidBackend(`sslrootcert=system does not go with sslmode=${mode}`, "Use sslmode=verify-full.");
  if (given.sslnegotiation === "direct" && MODES.indexOf(mode) < MODES.indexOf("require"))
    throw invalidBackend(`sslnegotiation=direct does not go with sslmode=${mode}`, "Use sslmode=verify-full.");
  const minVersion = choiceOf(given, "ssl_min_protocol_version", VERSIONS);
  const maxVersion = choiceOf(given, "ssl_max_protocol_version", VERSIONS);
  const showsCertificate = choiceOf(given, "sslcertmode", ["allow", "disable"]) !== "disable";
  return (host) => {
    if (mode === "disable" || host.startsWith("/")) return [false];
    const ca = trustsSystem ? systemAuthorities(env) : rootCertificate(given, env, mode);
    const options: ConnectionOptions = {
      ca,
      ...(showsCertificate && clientCertificate(given, env)),
      ...(minVersion && { minVersion }),
      ...(maxVersion && { maxVersion }),
      ...(given.sslsni !== "0" && !isIP(host) && { servername: host }),
      rejectUnauthorized: ca !== undefined || mode === "verify-full",
      checkServerIdentity: (_, certificate) => (mode === "verify-full" ? nameFault(host, certificate) : undefined),
    };
    if (mode === "allow") return [false, options];
    return mode === "prefer" ? [options, false] : [options];
  };
}

/** Where there is one, it is checked in every mode. Without one, `verify-full` trusts the public authorities. */
function rootCertificate(given: Parameters, env: Environment, mode: Mode): string | undefined {
  const path = given.sslrootcert || inHome(env, ".postgresql/root.crt");
  if (!existsSync(path)) {
    if (mode !== "verify-ca" && !(mode === "verify-full" && given.sslrootcert)) return undefined;
    throw invalidBackend(
      `sslmode=${mode} needs the root certificate ${path}, which does not exist`,
      "Name the authority's PEM file with sslrootcert, or use sslrootcert=system.",
    );
  }
  const revoked = inHome(env, ".postgresql/root.crl");
  const list = given.sslcrl ? "sslcrl" : given.sslcrldir ? "sslcrldir" : existsSync(revoked) && revoked;
  if (list) throw invalidBackend(`Cairn can't check the revocation list in ${list}`, "Connect without that setting.");
  return readPem(path, "sslrootcert");
}

function systemAuthorities({ SSL_CERT_FILE: file, SSL_CERT_DIR: dirs }: Environment): string[] {
  const hashed = (dirs?.split(":") ?? [])
    .filter(existsSync)
    .flatMap((dir) => readdirSync(dir).flatMap((name) => (/^[\da-f]{8}\.\d+$/.test(name) ? join(dir, name) : [])));
  const usual = file ? [readPem(file, "SSL_CERT_FILE")] : [...tls.getCACertificates("system"), ...tls.rootCertificates];
  return [...usual, ...hashed.filter(existsSync).map((path) => readPem(path, "SSL_CERT_DIR"))];
}

function clientCertificate(given: Parameters, env: Environment): ConnectionOptions {
  const certificate = given.sslcert || inHome(env, ".postgresql/postgresql.crt");
  if (!existsSync(certificate)) return {};
  const path = given.sslkey || inHome(env, ".postgresql/postgresql.key");
  const text = readPem(path, "sslkey");
  const { uid, mode } = statSync(path);
  if (mode & (uid === 0 ? 0o037 : 0o077))
    throw invalidBackend(`others may read the sslkey ${path}`, "Run chmod 600 on it, as libpq demands too.");
  const cert = readPem(certificate, "sslcert");
  try {
    const key = createPrivateKey({ key: text, passphrase: given.sslpassword ?? "" });
    return { cert, key: key.export({ type: "pkcs8", format: "pem" }) };
  } catch {
    throw invalidBackend(`cannot open the sslkey ${path}`, "It must be PEM. If it is encrypted, give sslpassword.");
  }
}

/** Unlike HTTPS, libpq also finds an IP address among the DNS names, or in the common name if no address is listed. */
function nameFault(host: string, certificate: PeerCertificate): Error | undefined {
  const names = certificate.subjectaltname?.split(", ") ?? [];
  const isCommonName = certificate.subject?.CN === host && !names.some((name) => name.startsWith("IP Address:"));
  if (isIP(host) && (isCommonName || names.includes(`DNS:${host}`))) return undefined;
  return tls.checkServerIdentity(host, certificate);
}

function readPem(path: string, setting: string): string {
  try {
    return readBounded(path, SETTINGS_BYTES).toString();
  } catch (error) {
    throw invalidBackend(`cannot read the backend's ${setting}: ${messageOf(error)}`, "Check its path.");
  }
}
