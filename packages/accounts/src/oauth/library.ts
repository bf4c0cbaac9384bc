// oidc-provider, less the warning that it prints on Node 20, where the tests run all that Tollway uses of it.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

function loadQuietly() {
  const { warn } = console;
  console.warn = (...parts: unknown[]) => {
    if (!/oidc-provider.*Unsupported runtime/.test(String(parts[0]))) warn(...parts);
  };
  try {
    return require("oidc-provider") as typeof import("oidc-provider");
  } finally {
    console.warn = warn;
  }
}

export const { Provider, errors, interactionPolicy } = loadQuietly();
