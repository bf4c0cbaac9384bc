import { defineConfig } from "vite";

export default defineConfig({
  logLevel: "warn",
  build: {
    outDir: "../../dist/demo-page",
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      // Icon modules carry "use client", which means nothing in a browser.
      checks: { moduleLevelDirective: false },
    },
  },
});
