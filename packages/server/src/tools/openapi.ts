import { type OpenApiOptions, openApiSource, type ToolSource } from "@tollway/tools";
import { resolvePath } from "../config/load.ts";

export function loadOpenApi(
  options: OpenApiOptions & { openapi: string },
  directory: string,
): Promise<ToolSource> {
  const { openapi } = options;
  return openApiSource({
    ...options,
    openapi: /^https?:\/\//i.test(openapi) ? openapi : resolvePath(directory, openapi),
  });
}
