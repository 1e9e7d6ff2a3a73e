name: aws-site
providers:
  aws: { source: hashicorp/aws, version: "~> 6.0" }
  random: { source: hashicorp/random, version: "~> 3.0" }
