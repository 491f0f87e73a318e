// Cuts an APNG into a PNG for each frame's changed rectangle. A browser can play an APNG, but not stop at a frame.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */
/**
 * The rectangle that a frame replaces, and its compressed rows.
 * @typedef {{x: number, y: number, width: number, height: number, data: Bytes[]}} Patch
 */

const SIGNATURE_BYTES = 8;
/** A chunk has its length and its name before its content, and a checksum after it. */
const CHUNK_HEAD = 8;
const CHUNK_TAIL = 4;
/** The chunks of an animation start with their number. */
const NUMBER_BYTES = 4;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Bytes} bytes */
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** @type {(name: string, content: Bytes) => Bytes} */
function newChunk(name, content) {
  const chunk = new Uint8Array(CHUNK_HEAD + content.length + CHUNK_TAIL);
  const end = CHUNK_HEAD + content.length;
  viewOf(chunk).setUint32(0, content.length);
  chunk.set(new TextEncoder().encode(name), 4);
  chunk.set(content, CHUNK_HEAD);
  let crc = -1;
  for (let at = 4; at < end; at++) crc = Number(CRC_TABLE[(crc ^ Number(chunk[at])) & 255]) ^ (crc >>> 8);
  viewOf(chunk).setInt32(end, ~crc);
  return chunk;
}

/** @param {string} address */
function bytesOfDataUrl(address) {
  const text = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export class Patches {
  /** @type {Patch[]} */
  all = [];
  #signature;
  #header = new Uint8Array();
  /** @type {Bytes[]} */
  #paletteChunks = [];

  /** @param {string} address The APNG as a data URL. */
  constructor(address) {
    const file = bytesOfDataUrl(address);
    this.#signature = file.subarray(0, SIGNATURE_BYTES);
    for (let at = SIGNATURE_BYTES; at < file.length;) {
      const length = viewOf(file).getUint32(at);
      const name = String.fromCharCode(...file.subarray(at + 4, at + CHUNK_HEAD));
      this.#take(name, file.subarray(at + CHUNK_HEAD, at + CHUNK_HEAD + length));
      at += CHUNK_HEAD + length + CHUNK_TAIL;
    }
    this.width = viewOf(this.#header).getUint32(0);
    this.height = viewOf(this.#header).getUint32(4);
  }

  /** @type {(name: string, content: Bytes) => void} */
  #take(name, content) {
    if (name === "IHDR") this.#header = content;
    if (name === "PLTE" || name === "tRNS") this.#paletteChunks.push(newChunk(name, content));
    if (name === "IDAT") this.all.at(-1)?.data.push(content);
    if (name === "fdAT") this.all.at(-1)?.data.push(content.subarray(NUMBER_BYTES));
    if (name === "fcTL") {
      const fields = viewOf(content.subarray(NUMBER_BYTES));
      this.all.push({
        width: fields.getUint32(0),
        height: fields.getUint32(4),
        x: fields.getUint32(8),
        y: fields.getUint32(12),
        data: [],
      });
    }
  }

  /** @param {Patch} patch */
  decode(patch) {
    const header = this.#header.slice();
    viewOf(header).setUint32(0, patch.width);
    viewOf(header).setUint32(4, patch.height);
    const parts = [
      this.#signature,
      newChunk("IHDR", header),
      ...this.#paletteChunks,
      ...patch.data.map((data) => newChunk("IDAT", data)),
      newChunk("IEND", new Uint8Array()),
    ];
    return createImageBitmap(new Blob(parts, { type: "image/png" }), { colorSpaceConversion: "none" });
  }
}
