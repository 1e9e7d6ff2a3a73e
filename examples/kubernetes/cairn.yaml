name: shop
description: A namespace, a custom resource, a Secret from Vault, a Deployment and a Helm chart.
providers:
  helm: { source: hashicorp/helm, version: "~> 3.1" }
  kubernetes: { source: hashicorp/kubernetes, version: "~> 3.1" }
  vault: { source: hashicorp/vault, version: "~> 5.9" }
include: [chart, shelves.yaml]
config:
  namespace: shop
  image: registry.example/shop:1.0
