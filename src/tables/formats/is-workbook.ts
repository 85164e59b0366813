/** Both kinds of workbook are zip files. So are .rosz and .catz, which `armyFileIn` tells apart. */
export const isWorkbook = (bytes: Uint8Array): boolean => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2]! < 9;
