/**
 * The declarations of `cairn/hcl`: Terraform's functions, on plain values. A set is an array.
 *
 *     import { cidrsubnet } from "cairn/hcl";
 *     cidrsubnet("10.0.0.0/16", 8, 1); // "10.0.1.0/24"
 */

/** The matched text, or the pattern's groups, or its named groups. */
export type Match = string | (string | null)[] | Record<string, string | null>;

export declare function abs(n: number): number;
export declare function abspath(path: string): string;
export declare function alltrue(list: readonly boolean[]): boolean;
export declare function anytrue(list: readonly boolean[]): boolean;
export declare function base64decode(text: string): string;
export declare function base64encode(text: string): string;
export declare function base64gunzip(text: string): string;
export declare function base64gzip(text: string): string;
export declare function base64sha256(text: string): string;
export declare function base64sha512(text: string): string;
export declare function basename(path: string): string;
export declare function ceil(n: number): number;
export declare function chomp(text: string): string;
export declare function chunklist<T>(list: readonly T[], size: number): T[][];
export declare function cidrcontains(prefix: string, addressOrPrefix: string): boolean;
export declare function cidrhost(prefix: string, host: number | bigint): string;
export declare function cidrnetmask(prefix: string): string;
export declare function cidrsubnet(prefix: string, newBits: number, subnet: number | bigint): string;
export declare function cidrsubnets(prefix: string, ...newBits: number[]): string[];
export declare function coalesce<T>(...values: (T | null | undefined)[]): T;
export declare function coalescelist<T>(...lists: (readonly T[])[]): T[];
export declare function compact(list: readonly (string | null | undefined)[]): string[];
export declare function concat<T>(...lists: (readonly T[])[]): T[];
export declare function contains(list: readonly unknown[], value: unknown): boolean;
export declare function csvdecode(text: string): Record<string, string>[];
export declare function dirname(path: string): string;
export declare function distinct<T>(list: readonly T[]): T[];
export declare function element<T>(list: readonly T[], index: number): T;
export declare function endswith(text: string, suffix: string): boolean;
export declare function file(path: string): string;
export declare function filebase64(path: string): string;
export declare function filebase64sha256(path: string): string;
export declare function filebase64sha512(path: string): string;
export declare function fileexists(path: string): boolean;
export declare function filemd5(path: string): string;
export declare function fileset(directory: string, pattern: string): string[];
export declare function filesha1(path: string): string;
export declare function filesha256(path: string): string;
export declare function filesha512(path: string): string;
export declare function flatten<T extends readonly unknown[]>(list: T): FlatArray<T, 20>[];
export declare function floor(n: number): number;
export declare function format(format: string, ...values: unknown[]): string;
export declare function formatdate(format: string, timestamp: string): string;
export declare function formatlist(format: string, ...values: unknown[]): string[];
export declare function indent(spaces: number, text: string): string;
export declare function index(list: readonly unknown[], value: unknown): number;
export declare function join(separator: string, ...lists: (readonly (string | number | boolean)[])[]): string;
export declare function jsondecode<T = unknown>(text: string): T;
export declare function jsonencode(value: unknown): string;
export declare function keys(map: object): string[];
export declare function length(value: string | object): number;
export declare function log(n: number, base: number): number;
export declare function lookup<T, Default = never>(
  map: Readonly<Record<string, T>>,
  key: string,
  fallback?: Default,
): T | Default;
export declare function lower(text: string): string;
export declare function matchkeys<T, Key>(values: readonly T[], keys: readonly Key[], wanted: readonly Key[]): T[];
export declare function max(...numbers: number[]): number;
export declare function md5(text: string): string;
export declare function merge<T>(...maps: (Readonly<Record<string, T>> | null | undefined)[]): Record<string, T>;
export declare function min(...numbers: number[]): number;
export declare function one<T>(list: readonly T[]): T | null;
export declare function parseint(text: string, base: number): number;
export declare function pathexpand(path: string): string;
export declare function pow(base: number, exponent: number): number;
export declare function range(startOrLimit: number, limit?: number, step?: number): number[];
export declare function regex<T extends Match = string>(pattern: string, text: string): T;
export declare function regexall<T extends Match = string>(pattern: string, text: string): T[];
export declare function replace(text: string, substringOrPattern: string, replacement: string): string;
export declare function reverse<T>(list: readonly T[]): T[];
export declare function rsadecrypt(ciphertext: string, privateKey: string): string;
export declare function setintersection<T>(...sets: (readonly T[])[]): T[];
export declare function setproduct<Row extends unknown[]>(
  ...sets: { [Index in keyof Row]: readonly Row[Index][] }
): Row[];
export declare function setsubtract<T>(set: readonly T[], removed: readonly T[]): T[];
export declare function setunion<T>(...sets: (readonly T[])[]): T[];
export declare function sha1(text: string): string;
export declare function sha256(text: string): string;
export declare function sha512(text: string): string;
export declare function signum(n: number): number;
export declare function slice<T>(list: readonly T[], start: number, end: number): T[];
export declare function sort(list: readonly string[]): string[];
export declare function split(separator: string, text: string): string[];
export declare function startswith(text: string, prefix: string): boolean;
export declare function strcontains(text: string, substring: string): boolean;
export declare function strrev(text: string): string;
export declare function substr(text: string, offset: number, length: number): string;
export declare function sum(list: readonly number[]): number;
export declare function templatefile(path: string, variables: object): string;
export declare function templatestring(template: string, variables: object): string;
export declare function textdecodebase64(encoded: string, encoding: string): string;
export declare function textencodebase64(text: string, encoding: string): string;
export declare function timeadd(timestamp: string, duration: string): string;
export declare function timecmp(a: string, b: string): number;
export declare function title(text: string): string;
export declare function tobool(value: string | boolean): boolean;
export declare function tolist<T>(list: readonly T[]): T[];
export declare function tomap<T>(map: Readonly<Record<string, T>>): Record<string, T>;
export declare function tonumber(value: string | number): number;
export declare function toset<T>(list: readonly T[]): T[];
export declare function tostring(value: string | number | bigint | boolean): string;
export declare function transpose(map: Readonly<Record<string, readonly string[]>>): Record<string, string[]>;
export declare function trim(text: string, characters: string): string;
export declare function trimprefix(text: string, prefix: string): string;
export declare function trimspace(text: string): string;
export declare function trimsuffix(text: string, suffix: string): string;
export declare function upper(text: string): string;
export declare function urldecode(text: string): string;
export declare function urlencode(text: string): string;
export declare function uuidv5(namespace: string, name: string): string;
export declare function values<T>(map: Readonly<Record<string, T>>): T[];
export declare function yamldecode<T = unknown>(text: string): T;
export declare function yamlencode(value: unknown): string;
export declare function zipmap<T>(keys: readonly string[], values: readonly T[]): Record<string, T>;
