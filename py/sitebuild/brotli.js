/** Packs a file as densely as Brotli can: `node brotli.js FROM TO`. */

import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const [from, to] = process.argv.slice(2);
const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
writeFileSync(to, brotliCompressSync(readFileSync(from), { params }));
