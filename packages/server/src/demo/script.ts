// What the test provider says in the demo. The tools that it calls, and everything in between, are real.
import { type Arrow, type Diagram, isSameName } from "./diagrams/store.ts";

export const DRAWING_GOAL =
  'Draw a diagram titled "Checkout": a Browser calls an API, and the API uses a Database and Payments.';

export const LONG_QUESTION = "Explain at length why every SaaS product needs a diagram.";

interface Example {
  title: string;
  draw: string;
  arrows: Arrow[];
  change: string;
  /** It ends at the box that the change adds. */
  addition: Arrow;
}

const EXAMPLES: Example[] = [
  {
    title: "Sign-up",
    draw: 'Draw a "Sign-up" flow with an email check',
    arrows: [
      { from: "Form", to: "Email check" },
      { from: "Email check", to: "Account", label: "confirmed" },
      { from: "Email check", to: "Reminder", label: "no reply" },
    ],
    change: 'Add a welcome tour to "Sign-up"',
    addition: { from: "Account", to: "Welcome tour" },
  },
  {
    title: "Release",
    draw: 'Draw a "Release" pipeline with tests and a review',
    arrows: [
      { from: "Commit", to: "Tests" },
      { from: "Commit", to: "Review" },
      { from: "Tests", to: "Production", label: "pass" },
      { from: "Review", to: "Production", label: "approved" },
    ],
    change: 'Add a rollback to "Release"',
    addition: { from: "Production", to: "Rollback", label: "on alert" },
  },
  {
    title: "Checkout",
    draw: 'Draw a "Checkout" system with an API and payments',
    arrows: [
      { from: "Browser", to: "API" },
      { from: "API", to: "Database" },
      { from: "API", to: "Payments" },
    ],
    change: 'Add a fraud check to "Checkout"',
    addition: { from: "Payments", to: "Fraud check", label: "each order" },
  },
];

const deletionOf = ({ title }: Example) => `Delete "${title}"`;

/** A script cannot read a tool's result, so the page offers only the goals that fit the diagrams as they are. */
export function goalsFor(diagrams: Diagram[]): string[] {
  const drawn = diagrams.flatMap(({ title, boxes }) => {
    const example = EXAMPLES.find((each) => isSameName(each.title, title));
    if (!example) return [];
    const has = (label: string) => boxes.some((box) => isSameName(box, label));
    return [{ example, canChange: has(example.addition.from) && !has(example.addition.to) }];
  });
  const missing = EXAMPLES.find((each) => !drawn.some(({ example }) => example === each));
  const newest = drawn.at(-1);
  return [
    missing?.draw,
    drawn.findLast(({ canChange }) => canChange)?.example.change,
    newest && deletionOf(newest.example),
  ].filter((goal) => goal !== undefined);
}

const create = (title: string) => ({ name: "create_diagram", arguments: { title } });
const box = (diagram: string, label: string) => ({ name: "add_box", arguments: { diagram, label } });
const connect = (diagram: string, arrow: Arrow) => ({
  name: "connect_boxes",
  arguments: { diagram, ...arrow },
});
const remove = (diagram: string) => ({ name: "delete_diagram", arguments: { diagram } });

/** One reply for each list of calls, and then the answer. */
const script = (when: string, steps: object[][], text: string) =>
  [...steps.map((toolCalls) => ({ toolCalls })), { text }].map((reply, at) => ({
    when,
    step: at + 1,
    ...reply,
  }));

/** Draws each box just before the first arrow that needs it. */
function drawing(title: string, arrows: Arrow[]): object[] {
  const drawn = new Set<string>();
  return arrows.flatMap((arrow) => {
    const needed = [arrow.from, arrow.to].filter((label) => !drawn.has(label));
    for (const label of needed) drawn.add(label);
    return [...needed.map((label) => box(title, label)), connect(title, arrow)];
  });
}

function scriptsOf(example: Example) {
  const { title, draw, arrows, change, addition } = example;
  return [
    ...script(draw, [[create(title)], drawing(title, arrows)], `That is my drawing of ${title}.`),
    ...script(
      change,
      [[box(title, addition.to), connect(title, addition)]],
      `That is my change to ${title}.`,
    ),
    ...script(
      deletionOf(example),
      [[remove(title)]],
      `That is all. ${title} is gone only if you allowed it.`,
    ),
  ];
}

const tourSteps = [
  [create("Checkout")],
  ["Browser", "API", "Database", "Payments"].map((label) => box("Checkout", label)),
  EXAMPLES.at(-1)!.arrows.map((arrow) => connect("Checkout", arrow)),
];

export const scriptedReplies = [
  ...script(DRAWING_GOAL, tourSteps, "The Checkout diagram is ready, with four boxes and three arrows."),
  { when: LONG_QUESTION, text: "A diagram shows at a glance what a page of prose hides. ".repeat(8) },
  ...EXAMPLES.flatMap(scriptsOf),
];
