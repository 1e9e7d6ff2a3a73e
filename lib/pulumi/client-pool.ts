import { GrpcClient } from "../rpc/grpc-client.ts";

const MAX_CONNECTIONS = 128;

/**
 * The connections to one plugin. An error travels in HTTP/2 trailers, and one of over 64 KB breaks the whole
 * connection. So each change has a connection to itself, lest another's failure leave its outcome unknown.
 */
export class ClientPool implements Disposable {
  /** For the calls that change nothing. */
  readonly shared: GrpcClient;
  readonly #address: string;
  readonly #all: GrpcClient[] = [];
  readonly #idle: GrpcClient[] = [];

  constructor(address: string) {
    this.#address = address;
    this.shared = this.#open();
  }

  async alone<T>(use: (client: GrpcClient) => Promise<T>): Promise<T> {
    const client = this.#idle.pop() ?? (this.#all.length < MAX_CONNECTIONS ? this.#open() : undefined);
    if (!client) return use(this.shared);
    return use(client).finally(() => this.#idle.push(client));
  }

  [Symbol.dispose](): void {
    for (const client of this.#all) client.close();
  }

  #open(): GrpcClient {
    const client = new GrpcClient(this.#address);
    this.#all.push(client);
    return client;
  }
}
