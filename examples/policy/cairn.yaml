name: guarded
description: Policies that stop an open SSH port and the deletion of a database.
providers:
  aws: { source: hashicorp/aws, version: "~> 6.0" }
policies: [./policy.ts]
config:
  sshFrom: 10.0.0.0/8
