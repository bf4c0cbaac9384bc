import { defineConfig } from "vite";

export default defineConfig({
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
