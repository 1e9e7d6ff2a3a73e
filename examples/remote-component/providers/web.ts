// A component that is built in the provider's process. Programs see only its arguments, fields and methods.
import * as cairn from "cairn";
import { Directory, File } from "cairn/builtin";
import { defineProvider } from "cairn/provider";

interface SiteArgs {
  host: cairn.Input<string>;
  /** The text of each page, by name. */
  pages: Record<string, cairn.Input<string>>;
}

class Site extends cairn.ComponentResource {
  readonly root: cairn.Output<string>;
  readonly #host: cairn.Input<string>;

  constructor(name: string, args: SiteArgs, opts?: cairn.ComponentResourceOptions) {
    super("web:index:Site", name, args, opts);
    const directory = new Directory(name, { path: `out/${name}` }, { parent: this });
    for (const [page, text] of Object.entries(args.pages)) {
      const path = cairn.interpolate`${directory.path}/${page}.html`;
      new File(`${name}-${page}`, { path, content: cairn.interpolate`<p>${text}</p>\n` }, { parent: this });
    }
    this.root = directory.path;
    this.#host = args.host;
    this.registerOutputs({ root: this.root });
  }

  link(args: { page: string }) {
    return { url: cairn.interpolate`https://${this.#host}/${args.page}.html` };
  }
}

export default defineProvider({ components: { Site } });
