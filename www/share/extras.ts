/** What only the full script has. www/full.ts fills it in, so that the embed carries none of it. */
import type { QrCode } from "./qr-code.js";
import type { TableImport } from "./table-import.js";

export const shareExtras: {
  openTable?: (name: string, bytes: Uint8Array) => TableImport;
  qrCodeOf?: (link: string) => QrCode | null;
} = {};
