import { box } from "./boxing.ts";
import { BigNumber, numberText } from "./number.ts";
import { type Shape, shapeAt, shapeOfType } from "./shape.ts";
import { Dynamic, MalformedValue, TF_UNKNOWN, type TfValue } from "./value.ts";

/** A value in the MessagePack form that Terraform's providers read. */
export function encodeValue(shape: Shape, value: TfValue): Buffer {
  const writer = new Writer();
  writer.value(shape, value);
  return writer.bytes.subarray(0, writer.length);
}

/** The first byte of a length that is held in that byte (with its limit), or follows in 2 or 4 bytes. */
type Family = readonly [fixed: number, limit: number, short: number, long: number];
const STRING: Family = [0xa0, 32, 0xda, 0xdb];
const BINARY: Family = [0, 0, 0xc5, 0xc6];
const ARRAY: Family = [0x90, 16, 0xdc, 0xdd];
const MAP: Family = [0x80, 16, 0xde, 0xdf];

class Writer {
  bytes = Buffer.allocUnsafe(256);
  length = 0;

  value(shape: Shape | undefined, given: TfValue): void {
    if (!shape) throw new MalformedValue("a value does not have the shape that its schema gives");
    const value = "boxed" in shape && shape.boxed ? box(shape, given) : given;
    if (value === null) this.#byte(0xc0);
    else if (typeof value === "string") this.#text(STRING, value);
    else if (typeof value === "boolean") this.#byte(value ? 0xc3 : 0xc2);
    else if (typeof value === "number" || value instanceof BigNumber) this.#number(value);
    else if (value === TF_UNKNOWN) for (const byte of [0xd4, 0, 0]) this.#byte(byte);
    else if (value instanceof Dynamic) {
      this.#header(ARRAY, 2);
      this.#text(BINARY, JSON.stringify(value.type));
      this.value(shapeOfType(value.type, "as-typed"), value.value);
    } else if (Array.isArray(value)) {
      this.#header(ARRAY, value.length);
      for (const [index, item] of value.entries()) this.value(shapeAt(shape, index), item);
    } else {
      const keys = Object.keys(value);
      this.#header(MAP, keys.length);
      for (const key of keys) {
        this.#text(STRING, key);
        this.value(shapeAt(shape, key), value[key] ?? null);
      }
    }
  }

  #number(value: number | BigNumber): void {
    // A fraction goes as its digits: as a double, 0.1 would reach the provider as 0.1000000000000000055.
    if (value instanceof BigNumber || !Number.isSafeInteger(value)) this.#text(STRING, numberText(value));
    else if (value >= -32 && value < 128) this.#byte(value & 0xff);
    else {
      this.#byte(0xd3);
      this.#reserve(8);
      this.length = this.bytes.writeBigInt64BE(BigInt(value), this.length);
    }
  }

  #text(family: Family, text: string): void {
    const size = Buffer.byteLength(text);
    this.#header(family, size);
    this.#reserve(size);
    this.length += this.bytes.write(text, this.length, size);
  }

  #header([fixed, limit, short, long]: Family, size: number): void {
    if (size < limit) {
      this.#byte(fixed | size);
      return;
    }
    const width = size < 0x10000 ? 2 : 4;
    this.#byte(width === 2 ? short : long);
    this.#reserve(width);
    this.length = this.bytes.writeUIntBE(size, this.length, width);
  }

  #byte(byte: number): void {
    this.#reserve(1);
    this.bytes[this.length++] = byte;
  }

  #reserve(size: number): void {
    if (this.length + size <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(Math.max(this.bytes.length * 2, this.length + size + 256));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
  }
}
