// Bytes as text that can stand in a script element: 13 bits in two characters, where base64 has 12.
// The digits are the characters from "#" to "~", without "<".

const BASE = 91;
const BITS = 13;
const [FIRST, LEFT_OUT] = ["#".charCodeAt(0), "<".charCodeAt(0)];

/** @param {number} digit */
const codeOf = (digit) => FIRST + digit + Number(FIRST + digit >= LEFT_OUT);
/** @param {number} code */
const digitOf = (code) => code - FIRST - Number(code > LEFT_OUT);

/** @param {Uint8Array} bytes */
export function encode(bytes) {
  const codes = new Uint8Array(2 * Math.ceil((bytes.length * 8) / BITS));
  for (let pair = 0; 2 * pair < codes.length; pair++) {
    const [at, shift] = [Math.floor((pair * BITS) / 8), (pair * BITS) % 8];
    const around = bytes[at] | ((bytes[at + 1] ?? 0) << 8) | ((bytes[at + 2] ?? 0) << 16);
    const value = (around >> shift) % (1 << BITS);
    codes.set([codeOf(value % BASE), codeOf(Math.floor(value / BASE))], 2 * pair);
  }
  return new TextDecoder().decode(codes);
}

/**
 * @param {string} text
 * @param {number} length How many bytes it holds, which its last pair leaves open.
 */
export function decode(text, length) {
  const bytes = new Uint8Array(length);
  for (let place = 0, at = 0, held = 0, bits = 0; at < length; at++, held >>= 8, bits -= 8) {
    if (bits < 8) {
      held |= (digitOf(text.charCodeAt(place++)) + BASE * digitOf(text.charCodeAt(place++))) << bits;
      bits += BITS;
    }
    bytes[at] = held;
  }
  return bytes;
}
