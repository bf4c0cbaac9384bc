/** One model, `fast`, on the test provider. A call with no other reply scripted costs $0.003. */
export const scriptedConfig = ({ replies = [], ...rest } = {}) => ({
  providers: { scripted: { type: "test", replies: [...replies, { usage: { input: 1000, output: 1000 } }] } },
  models: { fast: { provider: "scripted", cost: { input: 1, output: 2 } } },
  ...rest,
});

/** The text of a tools module that keeps notes for each tenant. */
export const NOTES_MODULE = `
const notes = [];
export default [
  {
    name: "add_note",
    description: "Saves a note.",
    effect: "write",
    input: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
    run: ({ text }, { caller }) => void notes.push({ ...caller, text }),
  },
  {
    name: "list_notes",
    description: "Lists the notes.",
    effect: "read",
    run: (_args, { caller }) => ({ notes: notes.filter(({ tenant }) => tenant === caller.tenant) }),
  },
];`;
