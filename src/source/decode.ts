import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { chardet } from "jschardet";

// Without ASCII in the list, the detector would weigh every plain text against its models, which is slow.
const ENCODINGS = [
  "ascii",
  "utf-8",
  "utf-16",
  "utf-16-le",
  "utf-16-be",
  "windows-1250",
  "windows-1251",
  "windows-1252",
];

/** A few accents can score about as well in any Windows encoding. The Western one, the commonest, needs only this share. */
const WESTERN_SHARE = 0.6;

/** The text of a file in any of those encodings. Node 20's own decoder garbles Windows-1252's dashes and quotes. */
export function decode(bytes: Uint8Array): string {
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1, ignoreThreshold: true };
  const ranked = chardet.detectAll(bytes, options);
  const least = WESTERN_SHARE * ranked[0]!.confidence;
  const { encoding } =
    ranked.find((each) => each.encoding === "Windows-1252" && each.confidence >= least) ?? ranked[0]!;
  // The web's name for utf-16-le is utf-16le.
  return legacyHookDecode(bytes, encoding?.replace("16-", "16"));
}
