import * as cairn from "cairn";
import * as users from "cairn/providers/users";

const domain = new cairn.Config().get("domain") ?? "example.com";
const ann = new users.User("ann", { login: "ann", email: `ann@${domain}` });

export const token = ann.token;
export const hasRoot = users.lookupOutput({ login: "root" }).found;
