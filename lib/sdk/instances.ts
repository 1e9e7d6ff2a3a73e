/** `utils`: what Pulumi's packages use to recognise each other's objects. */
import { hasMark } from "./marks.ts";

/** Whether the object has the mark, such as `__pulumiResource`. */
export function isInstance<T>(value: unknown, mark: keyof T): value is T {
  return hasMark(value, mark as string);
}

export function hasTrueBooleanMember(value: unknown, name: string): boolean {
  return hasMark(value, name);
}

export function hasFunctionMember(value: unknown, name: string): boolean {
  return typeof (value as Record<string, unknown> | null | undefined)?.[name] === "function";
}

export const values: <T>(object: Record<string, T>) => T[] = Object.values;

export function union<T>(first: Set<T>, second: Set<T>): Set<T> {
  return new Set([...first, ...second]);
}
