name: private-ca
providers:
  tls: { source: hashicorp/tls, version: "~> 4.0" }
  random: { source: hashicorp/random, version: "~> 3.6" }
  local: { source: hashicorp/local, version: "~> 2.5" }
