/** Bundles the service worker: `node service-worker.js OUTFILE FILES`. */

import { build } from "esbuild";

const [outfile, files] = process.argv.slice(2);
const { errors } = await build({
  entryPoints: ["app/shell/offline.js"],
  bundle: true,
  minify: true,
  outfile,
  define: { SITE_FILES: files },
});
console.log(JSON.stringify(errors));
