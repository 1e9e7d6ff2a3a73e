/** It follows a bundle's runtime, and ends the bundle. */
export const MARK: Buffer = Buffer.from("\0cairn bundle\0\r\n");
