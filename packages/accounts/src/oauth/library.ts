// oidc-provider, less the warning that it prints on Node 20, where the tests run all that Tollway uses of it.
const { warn } = console;
console.warn = (...parts: unknown[]) => {
  if (!/oidc-provider.*Unsupported runtime/.test(String(parts[0]))) warn(...parts);
};

export const { Provider, errors, interactionPolicy } = await import("oidc-provider").finally(() => {
  console.warn = warn;
});
