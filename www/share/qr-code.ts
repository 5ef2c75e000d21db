import { encode } from "uqr";

/** What the largest QR code holds, in bytes. */
const CAPACITY = 2953;
/** The blank border that scanners need, in modules. */
const QUIET_ZONE = 4;

export interface QrCode {
  /** In modules. */
  size: number;
  /** SVG path data for the dark ones. */
  path: string;
}

/** `null` if the link, which is ASCII, fits no QR code. */
export function qrCodeOf(link: string): QrCode | null {
  if (link.length > CAPACITY) return null;
  const { data, size } = encode(link, { ecc: "L", boostEcc: true, border: QUIET_ZONE });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")));
  return { size, path: squares.join("") };
}

export const qrCodeFile = ({ size, path }: QrCode): File =>
  new File(
    [
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">`,
      `<path d="M0 0H${size}V${size}H0z" fill="#fff"/><path d="${path}"/></svg>`,
    ],
    "margin-lab-qr-code.svg",
    { type: "image/svg+xml" },
  );
