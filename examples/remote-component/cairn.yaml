name: remote-component
providers:
  web: { source: ./providers/web.ts }
