name: typescript-provider
providers:
  users: { source: ./providers/users.ts }
