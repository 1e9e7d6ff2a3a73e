// Set KUBE_CONFIG_PATH, VAULT_ADDR and VAULT_TOKEN, and put a `password` into Vault at secret/shop.
import * as cairn from "cairn";
import * as helm from "cairn/providers/helm";
import * as kubernetes from "cairn/providers/kubernetes";
import * as vault from "cairn/providers/vault";
import { declareManifests } from "cairn/yaml";

const config = new cairn.Config();

const space = new kubernetes.NamespaceV1("shop", { metadata: { name: config.require("namespace") } });
const namespace = space.metadata.name;

// The Shelf can be planned only once its definition exists, so it comes in a second round.
declareManifests(kubernetes.Manifest, "shelves.yaml");

// The password goes from Vault to the cluster, and into no plan or state.
const stored = new vault.ephemeral.KvSecretV2("database", { mount: "secret", name: "shop" });
const database = new kubernetes.SecretV1("database", {
  metadata: { name: "database", namespace },
  dataWo: { password: stored.data.password },
  dataWoRevision: 1,
});

const labels = { app: "web" };
new kubernetes.Manifest("web", {
  manifest: {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "web", namespace },
    spec: {
      replicas: 2,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: {
          containers: [
            {
              name: "web",
              image: config.require("image"),
              env: [{ name: "NAMESPACE_UID", value: space.metadata.uid }],
              envFrom: [{ secretRef: { name: database.metadata.name } }],
            },
          ],
        },
      },
    },
  },
});

new helm.Release("banner", { name: "banner", namespace, chart: "./chart", set: [{ name: "text", value: "Open" }] });
