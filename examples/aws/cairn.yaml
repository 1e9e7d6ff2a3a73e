name: aws-site
providers:
  aws: { source: hashicorp/aws, version: "~> 6.0" }
