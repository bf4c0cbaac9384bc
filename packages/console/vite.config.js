import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

// Vite lists only the licences of bundled code, and the font's must travel with it too.
const fontLicense = {
  name: "font-license",
  generateBundle() {
    const source = readFileSync(new URL("node_modules/@fontsource-variable/inter/LICENSE", import.meta.url));
    this.emitFile({ type: "asset", fileName: "font-license.txt", source });
  },
};

export default defineConfig({
  plugins: [fontLicense],
  base: "/console/",
  logLevel: "warn",
  build: {
    outDir: "../../dist/console",
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      // Icon and router modules carry "use client", which means nothing in a browser.
      checks: { moduleLevelDirective: false },
    },
  },
});
