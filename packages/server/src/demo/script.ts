// What the test provider says in the demo. The tools that it calls, and everything in between, are real.
export const DRAWING_GOAL =
  'Draw a diagram titled "Checkout": a Browser calls an API, and the API uses a Database and Payments.';

export const LONG_QUESTION = "Explain at length why every SaaS product needs a diagram.";

const diagram = "Checkout";
const box = (label: string) => ({ name: "add_box", arguments: { diagram, label } });
const arrow = (from: string, to: string) => ({ name: "connect_boxes", arguments: { diagram, from, to } });

const drawingSteps = [
  { toolCalls: [{ name: "create_diagram", arguments: { title: diagram } }] },
  { toolCalls: ["Browser", "API", "Database", "Payments"].map(box) },
  { toolCalls: [arrow("Browser", "API"), arrow("API", "Database"), arrow("API", "Payments")] },
  { text: "The Checkout diagram is ready, with four boxes and three arrows." },
];

export const scriptedReplies = [
  ...drawingSteps.map((reply, at) => ({ when: DRAWING_GOAL, step: at + 1, ...reply })),
  { when: LONG_QUESTION, text: "A diagram shows at a glance what a page of prose hides. ".repeat(8) },
];
