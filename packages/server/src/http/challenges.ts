// The WWW-Authenticate headers by which an MCP client learns where to sign in.

export const insufficientScope = (publicUrl: string): string =>
  `Bearer error="insufficient_scope", scope="tools:read tools:write", ` +
  `resource_metadata="${publicUrl}/.well-known/oauth-protected-resource/mcp"`;
