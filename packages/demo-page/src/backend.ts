// The product's own API, which server/src/demo/site/backend.ts answers.
export interface Diagram {
  title: string;
  boxes: string[];
  arrows: { from: string; to: string; label?: string }[];
}

export interface Workspace {
  tenant: string;
  user: string;
  tollwayUrl: string;
  model: { name: string; label: string; isScripted: boolean };
  topUp: string;
  diagrams: Diagram[];
  goals: string[];
  agents: { id: string; client: { name: string | null }; readOnly: boolean; createdAt: string }[];
}

async function call<Reply>(method: string, path: string): Promise<Reply> {
  const response = await fetch(`/api${path}`, { method, signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Reply;
}

export const backend = {
  workspace: () => call<Workspace>("GET", "/workspace"),
  newPass: async () => (await call<{ pass: string }>("POST", "/pass")).pass,
  topUp: () => call("POST", "/top-up"),
  disconnect: (id: string) => call("DELETE", `/agents/${id}`),
};
