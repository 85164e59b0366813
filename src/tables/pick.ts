/** Splits "file.md#Heading" into the file and the table that it picks. A # before the extension is part of the name. */
export function splitPick(path: string): [file: string, pick: string | undefined] {
  const match = /^(.*?\.[a-z\d]{1,8})#(.+)$/is.exec(path);
  return match ? [match[1]!, match[2]] : [path, undefined];
}
