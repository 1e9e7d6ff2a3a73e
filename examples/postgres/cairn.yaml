name: postgres
include: [server.sh]
providers:
  postgresql: { source: cyrilgdn/postgresql, version: "~> 1.25" }
