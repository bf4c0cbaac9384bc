import type { Provider } from "@pydantic/genai-prices";

// The catalog leaves this one's top-level domain open.
const PATTERNS = new Map([["moonshotai", String.raw`https://api\.moonshot\.(?:ai|cn)`]]);

/** The catalog's patterns are only prefixes. Here each has to end where a host or a path segment does. */
export function providerFinder(providers: Provider[]): (url: string) => string | undefined {
  const patterns = providers.map(({ id, api_pattern }) => ({
    id,
    pattern: new RegExp(`^(?:${PATTERNS.get(id) ?? api_pattern})(?:(?<=/)|/|$)`),
  }));
  return (url) => {
    if (!URL.canParse(url)) return undefined;
    const { protocol, hostname, pathname } = new URL(url);
    // Without its dots, a path cannot pass for the end of a host that a pattern begins with a wildcard.
    const address = `${protocol}//${hostname}${pathname.replaceAll(".", "_")}`;
    return patterns.find(({ pattern }) => pattern.test(address))?.id;
  };
}
