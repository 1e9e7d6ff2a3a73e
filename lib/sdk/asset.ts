import { isArchive, isAsset } from "./marks.ts";

/** The content of one file. A change of content is a change of the input. */
export abstract class Asset {
  readonly __pulumiAsset: boolean = true;

  static isInstance(value: unknown): value is Asset {
    return isAsset(value);
  }
}

/** A file, by its path from the project's directory. */
export class FileAsset extends Asset {
  readonly path: Promise<string>;

  constructor(path: string | Promise<string>) {
    super();
    this.path = Promise.resolve(path);
  }
}

export class StringAsset extends Asset {
  readonly text: Promise<string>;

  constructor(text: string | Promise<string>) {
    super();
    this.text = Promise.resolve(text);
  }
}

/** What a `file:`, `http:` or `https:` URL holds. */
export class RemoteAsset extends Asset {
  readonly uri: Promise<string>;

  constructor(uri: string | Promise<string>) {
    super();
    this.uri = Promise.resolve(uri);
  }
}

/** A set of named files. */
export abstract class Archive {
  readonly __pulumiArchive: boolean = true;

  static isInstance(value: unknown): value is Archive {
    return isArchive(value);
  }
}

export type AssetMap = { [name: string]: Asset | Archive };

export class AssetArchive extends Archive {
  readonly assets: Promise<AssetMap>;

  constructor(assets: AssetMap | Promise<AssetMap>) {
    super();
    this.assets = Promise.resolve(assets);
  }
}

/** A directory, or a tar or zip file. */
export class FileArchive extends Archive {
  readonly path: Promise<string>;

  constructor(path: string | Promise<string>) {
    super();
    this.path = Promise.resolve(path);
  }
}

/** A tar or zip file at a URL. */
export class RemoteArchive extends Archive {
  readonly uri: Promise<string>;

  constructor(uri: string | Promise<string>) {
    super();
    this.uri = Promise.resolve(uri);
  }
}
