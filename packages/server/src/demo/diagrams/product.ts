import { defineTool, type Tool } from "@tollway/tools";
import { z } from "zod";
import { toSvg, toText } from "./render.ts";
import { type Diagram, DiagramStore } from "./store.ts";

const name = z.string().trim().min(1).max(60);
const diagramTitle = name.describe("The diagram's title");

/** The demo's stand-in for a SaaS product: diagrams in memory, kept apart by tenant. */
export function createDiagramProduct(): { tools: Tool[]; list(tenant: string): Diagram[] } {
  const stores = new Map<string, DiagramStore>();
  const list = (tenant: string) => structuredClone(stores.get(tenant)?.diagrams ?? []);

  function storeOf({ tenant }: { tenant: string }): DiagramStore {
    const store = stores.get(tenant) ?? new DiagramStore();
    stores.set(tenant, store);
    return store;
  }

  const tools = [
    defineTool({
      name: "create_diagram",
      description: "Creates an empty diagram. Call it first; the other tools find the diagram by its title.",
      effect: "write",
      input: z.object({ title: diagramTitle }),
      run({ title }, { caller }) {
        storeOf(caller).create(title);
        return `Created the diagram "${title}".`;
      },
    }),
    defineTool({
      name: "add_box",
      description: "Adds one box to a diagram. Each box needs a label of its own.",
      effect: "write",
      input: z.object({ diagram: diagramTitle, label: name.describe("The text in the box") }),
      run({ diagram, label }, { caller }) {
        storeOf(caller).addBox(diagram, label);
        return `Added the box "${label}".`;
      },
    }),
    defineTool({
      name: "connect_boxes",
      description: "Draws an arrow from one box to another. Add both boxes first.",
      effect: "write",
      input: z.object({
        diagram: diagramTitle,
        from: name.describe("The label of the box where the arrow starts"),
        to: name.describe("The label of the box that it points to"),
        label: z.string().trim().max(60).optional().describe("Text beside the arrow"),
      }),
      run({ diagram, ...arrow }, { caller }) {
        storeOf(caller).connect(diagram, arrow);
        return `Connected "${arrow.from}" to "${arrow.to}".`;
      },
    }),
    defineTool({
      name: "delete_diagram",
      description: "Deletes a whole diagram, for good. The person is asked first.",
      effect: "destructive",
      input: z.object({ diagram: diagramTitle }),
      run({ diagram }, { caller }) {
        storeOf(caller).delete(diagram);
        return `Deleted the diagram "${diagram}".`;
      },
    }),
    defineTool({
      name: "show_diagram",
      description: "Draws a diagram, as text or as SVG. Use it to check your work.",
      effect: "read",
      input: z.object({ diagram: diagramTitle, format: z.enum(["text", "svg"]).default("text") }),
      run({ diagram, format }, { caller }) {
        const found = storeOf(caller).find(diagram);
        return format === "svg" ? toSvg(found) : toText(found);
      },
    }),
    defineTool({
      name: "list_diagrams",
      description: "Lists your diagrams, each with its title, its boxes and its number of arrows.",
      effect: "read",
      run: (_args, { caller }) => ({
        diagrams: list(caller.tenant).map(({ title, boxes, arrows }) => ({
          title,
          boxes,
          arrows: arrows.length,
        })),
      }),
    }),
  ];
  return { tools, list };
}
