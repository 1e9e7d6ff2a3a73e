name: terraform-module
modules:
  site: { source: ./modules/site }
