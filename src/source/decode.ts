function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no mark, the zero halves of plain letters and digits give it away.
  const sample = bytes.subarray(0, 2000);
  const zerosAt = (side: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === side).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) * 8 <= sample.length) return undefined;
  return odd > even ? "utf-16le" : "utf-16be";
}

/** Reads UTF-8, UTF-16 or Windows-1252, whichever the bytes are. */
export function decode(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, Node 20 reads this as Latin-1 and garbles dashes and quotes.
    return new TextDecoder("windows-1252").decode(bytes, { stream: true });
  }
}
