import * as cairn from "cairn";
import { Command, Directory, File, Password } from "cairn/builtin";

const name = new cairn.Config().get("name") ?? "world";

const out = new Directory("out", { path: "out" });

const greeting = new File("greeting", {
  path: cairn.interpolate`${out.path}/greeting.txt`,
  content: `Hello, ${name}!\n`,
});

// The password is a secret, and so is all that is made from it: sealed in the state, masked on the screen.
const password = new Password("token", { length: 24, special: false });
new File("env", {
  path: cairn.interpolate`${out.path}/app.env`,
  mode: "0600",
  content: cairn.interpolate`TOKEN=${password.result}\n`,
});

// It runs after the file is written, and again whenever the content changes.
const shout = new Command("shout", {
  create: 'tr a-z A-Z < "$FILE"',
  env: { FILE: greeting.path },
  triggers: [greeting.sha256],
});

export const path = greeting.path;
export const shouted = shout.stdout;
export const token = password.result;
