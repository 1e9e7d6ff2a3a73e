import { setKey } from "../model/value.ts";
import { unbox } from "./boxing.ts";
import { fromDouble, parseNumber } from "./number.ts";
import { DYNAMIC, type ObjectShape, type Shape, shapeOfType, typeOfShape } from "./shape.ts";
import { Dynamic, MAX_DEPTH, MalformedValue, TF_UNKNOWN, type TfObject, type TfValue, toMap, toSet } from "./value.ts";

/**
 * Reads a provider's MessagePack. The shape decides what may come next, so what is read always has that shape.
 * @throws a {@link MalformedValue}, and nothing else, whatever the bytes are.
 */
export function decodeValue(shape: Shape, bytes: Uint8Array): TfValue {
  const reader = new Reader(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  const value = reader.value(shape, 0);
  if (reader.left > 0) throw new MalformedValue("there are bytes after the value");
  return value;
}

class Reader {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get left(): number {
    return this.#bytes.length - this.#at;
  }

  value(shape: Shape, depth: number): TfValue {
    if (depth > MAX_DEPTH) throw new MalformedValue(`a value is nested more than ${MAX_DEPTH} deep`);
    if ("boxed" in shape && shape.boxed) return unbox(shape, this.value(DYNAMIC, depth + 1), DYNAMIC);
    const tag = this.#unsigned(1);
    if (tag === 0xc0) return null;
    if (this.#skipExtension(tag)) return TF_UNKNOWN;
    switch (shape.kind) {
      case "string":
        return this.#text(tag, "a string");
      case "bool":
        return tag === 0xc3 || (tag === 0xc2 ? false : wrong("a boolean"));
      case "number":
        return this.#number(tag) ?? wrong("a number");
      case "dynamic":
        return this.#dynamic(tag, depth);
      case "list":
      case "set": {
        const items = Array.from({ length: this.#arraySize(tag) }, () => this.value(shape.item, depth + 1));
        return shape.kind === "set" ? toSet(items) : items;
      }
      case "tuple":
        if (this.#arraySize(tag) !== shape.items.length) wrong(`a tuple of ${shape.items.length}`);
        return shape.items.map((item) => this.value(item, depth + 1));
      case "map":
        return toMap(
          Array.from({ length: this.#mapSize(tag) }, () => [this.#key(), this.value(shape.item, depth + 1)]),
        );
      case "object":
        return this.#object(shape, this.#mapSize(tag), depth);
    }
  }

  #object(shape: ObjectShape, size: number, depth: number): TfObject {
    if (size !== shape.members.length) wrong(`an object of ${shape.members.length} attributes`);
    const object: TfObject = {};
    for (const member of shape.members) setKey(object, member.name, null);
    for (let index = 0; index < size; index++) {
      const member = shape.byName.get(this.#key()) ?? wrong("an attribute that the schema has");
      try {
        setKey(object, member.name, this.value(member.shape, depth + 1));
      } catch (error) {
        throw error instanceof MalformedValue && member.field
          ? new MalformedValue(`${member.key}: ${error.message}`)
          : error;
      }
    }
    return object;
  }

  #dynamic(tag: number, depth: number): TfValue {
    if (this.#arraySize(tag) !== 2) wrong("a type and a value");
    const text = this.#text(this.#unsigned(1), "a type");
    let type: unknown;
    try {
      type = JSON.parse(text);
    } catch {
      wrong("a type");
    }
    const shape = shapeOfType(type, "as-typed");
    const value = this.value(shape, depth + 1);
    const bare = value === null || value === TF_UNKNOWN || value instanceof Dynamic;
    return bare ? value : new Dynamic(typeOfShape(shape), value);
  }

  #number(tag: number): TfValue | undefined {
    if (tag < 0x80) return tag;
    if (tag >= 0xe0) return tag - 0x100;
    if (tag >= 0xcc && tag <= 0xce) return this.#unsigned(1 << (tag - 0xcc));
    if (tag >= 0xd0 && tag <= 0xd2) return this.#bytes.readIntBE(this.#take(1 << (tag - 0xd0)), 1 << (tag - 0xd0));
    if (tag === 0xcf) return parseNumber(String(this.#bytes.readBigUInt64BE(this.#take(8))));
    if (tag === 0xd3) return parseNumber(String(this.#bytes.readBigInt64BE(this.#take(8))));
    if (tag === 0xca) return fromDouble(this.#bytes.readFloatBE(this.#take(4)));
    if (tag !== 0xcb) return parseNumber(this.#text(tag, "a number"));
    // Providers send a double only where it is exact, so a huge one stands for all of its digits.
    const double = this.#bytes.readDoubleBE(this.#take(8));
    return Number.isInteger(double) ? parseNumber(String(BigInt(double))) : fromDouble(double);
  }

  /** Any extension is an unknown. Its payload only narrows what the value may become. */
  #skipExtension(tag: number): boolean {
    if (tag >= 0xd4 && tag <= 0xd8) this.#take(1 + (1 << (tag - 0xd4)));
    else if (tag >= 0xc7 && tag <= 0xc9) this.#take(1 + this.#unsigned(1 << (tag - 0xc7)));
    else return false;
    return true;
  }

  #key(): string {
    return this.#text(this.#unsigned(1), "a key");
  }

  #text(tag: number, expected: string): string {
    let size: number;
    if (tag >= 0xa0 && tag <= 0xbf) size = tag - 0xa0;
    else if (tag >= 0xd9 && tag <= 0xdb) size = this.#unsigned(1 << (tag - 0xd9));
    else if (tag >= 0xc4 && tag <= 0xc6) size = this.#unsigned(1 << (tag - 0xc4));
    else return wrong(expected);
    const start = this.#take(size);
    return this.#bytes.toString("utf8", start, start + size);
  }

  #arraySize(tag: number): number {
    return this.#size(tag, 0x90, 0xdc) ?? wrong("a list");
  }

  #mapSize(tag: number): number {
    return this.#size(tag, 0x80, 0xde) ?? wrong("an object");
  }

  #size(tag: number, fixed: number, short: number): number | undefined {
    if (tag >= fixed && tag < fixed + 16) return tag - fixed;
    if (tag !== short && tag !== short + 1) return undefined;
    const size = this.#unsigned(tag === short ? 2 : 4);
    if (size > this.left) throw new MalformedValue("the value is cut short");
    return size;
  }

  #unsigned(width: number): number {
    const start = this.#take(width);
    return width === 1 ? (this.#bytes[start] ?? 0) : this.#bytes.readUIntBE(start, width);
  }

  /** Passes over some bytes, and gives where they start. */
  #take(size: number): number {
    if (size > this.left) throw new MalformedValue("the value is cut short");
    this.#at += size;
    return this.#at - size;
  }
}

function wrong(expected: string): never {
  throw new MalformedValue(`expected ${expected}`);
}
