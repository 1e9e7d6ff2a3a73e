import * as web from "cairn/providers/web";

const docs = new web.Site("docs", { host: "docs.example.com", pages: { start: "Welcome", help: "Ask us" } });

// The method runs in the provider's process too.
const help = docs.link({ page: "help" }).url;
new web.Site("shop", { host: "shop.example.com", pages: { start: help.apply((url) => `Questions? See ${url}`) } });

export const root = docs.root;
export const helpUrl = help;
