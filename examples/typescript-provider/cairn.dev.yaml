config:
  users:directory: out/users
