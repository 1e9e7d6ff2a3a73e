// A certificate authority, a server certificate that it signs, and a password, as files under out/.
// Choose the server's name with: cairn config set dnsName db.example.test
import * as cairn from "cairn";
import * as local from "cairn/providers/local";
import * as random from "cairn/providers/random";
import * as tls from "cairn/providers/tls";

const dnsName = new cairn.Config().get("dnsName") ?? "app.example.test";
const HOURS_A_DAY = 24;

const caKey = new tls.PrivateKey("ca", { algorithm: "ECDSA", ecdsaCurve: "P256" });
const ca = new tls.SelfSignedCert("ca", {
  privateKeyPem: caKey.privateKeyPem,
  subject: { commonName: "Example root CA", organization: "Example" },
  isCaCertificate: true,
  validityPeriodHours: 3650 * HOURS_A_DAY,
  allowedUses: ["cert_signing", "crl_signing"],
});

const serverKey = new tls.PrivateKey("server", { algorithm: "ECDSA", ecdsaCurve: "P256" });
const request = new tls.CertRequest("server", {
  privateKeyPem: serverKey.privateKeyPem,
  subject: { commonName: dnsName },
  dnsNames: [dnsName],
});
const certificate = new tls.LocallySignedCert("server", {
  certRequestPem: request.certRequestPem,
  caPrivateKeyPem: caKey.privateKeyPem,
  caCertPem: ca.certPem,
  validityPeriodHours: 90 * HOURS_A_DAY,
  // Any `cairn up` in its last 30 days renews it.
  earlyRenewalHours: 30 * HOURS_A_DAY,
  allowedUses: ["digital_signature", "server_auth"],
});

const admin = new random.Password("admin", { length: 24 });

const readable = { filePermission: "0644", directoryPermission: "0755" };
const ownerOnly = { ...readable, filePermission: "0600" };
const caFile = new local.File("ca.pem", { filename: "out/ca.pem", content: ca.certPem, ...readable });
const serverFile = new local.File("server.pem", {
  filename: "out/server.pem",
  content: certificate.certPem,
  ...readable,
});
new local.SensitiveFile("server.key", { filename: "out/server.key", content: serverKey.privateKeyPem, ...ownerOnly });
new local.SensitiveFile("password", { filename: "out/password", content: admin.result, ...ownerOnly });

export const caCertificate = caFile.filename;
export const serverCertificate = serverFile.filename;
export const expires = certificate.validityEndTime;
export const password = admin.result;
