import * as cairn from "cairn";
import { File, Password } from "cairn/builtin";

const user = new cairn.Config().get("user") ?? "app";
const password = new Password("db", { length: 24 });

const env = new File("env", {
  path: "out/db.env",
  mode: "0600",
  content: cairn.interpolate`${user}:${password.result}`,
});

export const { path, mode, content } = env;
