/** Tests of the shape of JSON that comes out of a bundle or an update, which is not trusted. */

export type Test = (value: unknown) => boolean;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function shape(fields: Record<string, Test>): Test {
  const tests = Object.entries(fields);
  return (value) => isRecord(value) && tests.every(([key, test]) => test(value[key]));
}

export function oneOf(...allowed: unknown[]): Test {
  return (value) => allowed.includes(value);
}

export function optional(test: Test): Test {
  return (value) => value === undefined || test(value);
}

export function listOf(test: Test): Test {
  return (value) => Array.isArray(value) && value.every(test);
}

export const isText: Test = (value) => typeof value === "string";
