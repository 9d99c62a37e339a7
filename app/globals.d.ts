// What the build provides.

declare const WORKER_FILE: string;
declare const UNPACKER_FILE: string;
declare const SITE_FILES: { url: string; revision: string | null }[];
declare const APP_FILE: string;
declare const LAB_FILES: Record<string, string[]>;

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.woff2" {
  const url: string;
  export default url;
}

declare module "#generated/catalogue.json" {
  const entries: import("#generated/kit.js").DatasetEntry[];
  export default entries;
}

declare module "#generated/thumbnails.json" {
  const points: Record<string, number[][]>;
  export default points;
}

declare module "#generated/library.json" {
  export const wheel: string;
}

declare module "#generated/runtime.json" {
  const manifest: import("./runtime/downloads.js").Manifest;
  export default manifest;
  export const downloads: typeof manifest.downloads;
  export const pyodideVersion: string;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: import("pyodide").PyodideConfig["createPyodideModule"];
  export default create;
}

declare module "#generated/previews.json" {
  const previews: Record<string, import("./runtime/downloads.js").Download>;
  export default previews;
}

declare module "#generated/glossary.json" {
  const forms: Record<string, [term: string, meaning: string]>;
  export default forms;
}

declare module "#generated/facts.json" {
  const meanings: Record<string, Record<string, string>>;
  export default meanings;
}
