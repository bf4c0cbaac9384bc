// Invented text for large requests: mostly English, with quotes, line breaks, code and other scripts, as chats have.
import { seeded } from "../soak/common.js";

const WORDS = (
  "the a of to and in for with that it is was not every car pays its toll at gate bridge invoice customer " +
  "report month total budget request answer because however should between number account change before"
).split(" ");
const SYLLABLES = "ka lo mi ten ver sha qua dor ix ben ul pra".split(" ");
const ASIDES = [
  "Größe",
  "déjà vu",
  "€12,50",
  "東京の料金所",
  "привет",
  "🚗",
  "—",
  '"quoted"',
  "C:\\tolls",
  "\n\n",
];
const CODE = '\n```js\nconst toll = rates["car"] * axles;\n```\n';

/** A function that gives so many characters of text, different each time, and the same in every run. */
export function writer() {
  const { below, oneOf } = seeded("prose");
  function word() {
    const roll = below(200);
    if (roll === 0) return CODE;
    if (roll < 7) return oneOf(ASIDES);
    return roll < 27 ? Array.from({ length: 4 }, () => oneOf(SYLLABLES)).join("") : oneOf(WORDS);
  }
  return (characters) => {
    let text = "";
    while (text.length < characters) text += word() + (below(12) === 0 ? ". " : " ");
    return text;
  };
}

/** A long conversation with tool calls, of `bytes` as JSON, in messages of about 1 KB. */
export function conversation(bytes) {
  const write = writer();
  const messages = [];
  for (let size = 0; size < bytes;) {
    const id = `call_${messages.length}`;
    const search = { name: "search", arguments: JSON.stringify({ query: write(60) }) };
    const turn = [
      { role: "user", content: write(400) },
      { role: "assistant", content: null, tool_calls: [{ id, type: "function", function: search }] },
      { role: "tool", tool_call_id: id, content: JSON.stringify({ results: [write(900), write(900)] }) },
      { role: "assistant", content: write(1200) },
    ];
    messages.push(...turn);
    size += Buffer.byteLength(JSON.stringify(turn));
  }
  return [...messages, { role: "user", content: write(100) }];
}
