import type { Environment } from "../secrets/credentials.ts";
import { S3Client } from "./s3-client.ts";
import { s3Settings } from "./s3-settings.ts";
import { S3Store } from "./s3-store.ts";
import { type Backend, nameOfStep, pathStep } from "./store.ts";

/** Stacks in a bucket, each under `<prefix>/<project>/<stack>/`. `notify` is told when an outage is waited out. */
export async function s3Backend(url: URL, env: Environment, notify?: (message: string) => void): Promise<Backend> {
  const settings = await s3Settings(url, env);
  const { bucket, endpoint, leaseMs } = settings;
  const steps = decodeURIComponent(url.pathname).split("/").filter(Boolean);
  const query = endpoint ? `?endpoint=${endpoint.href.replace(/\/$/, "")}` : "";
  const placeOf = (...more: string[]): string => `s3://${[bucket, ...steps, ...more].join("/")}${query}`;
  const keyOf = (...more: string[]): string => `${[...steps, ...more].join("/")}/`;
  const client = new S3Client(placeOf(), settings, notify);
  const store = (project: string, stack: string): S3Store => {
    const path = [pathStep(project), pathStep(stack)];
    return new S3Store({ client, prefix: keyOf(...path), place: placeOf(...path), leaseMs });
  };
  return {
    label: placeOf(),
    shared: true,
    store,
    async stacks(project) {
      const names = (await client.list(keyOf(pathStep(project)), true)).flatMap(({ key }) => nameOfStep(key) ?? []);
      const exist = await Promise.all(names.map((name) => store(project, name).exists()));
      return names.filter((_, index) => exist[index]);
    },
    async [Symbol.asyncDispose]() {},
  };
}
