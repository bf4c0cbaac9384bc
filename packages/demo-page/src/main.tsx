import { createRoot } from "react-dom/client";
import { config } from "zod/v4/core";
import { App } from "./app.tsx";

// Zod, in the MCP client, would otherwise try `eval`, which the content security policy forbids.
config({ jitless: true });

createRoot(document.getElementById("root")!).render(<App />);
