// Finds notes by their words, in any language. A user's notes are few enough to read whole, so there is no
// index to fall out of step with a correction, and both databases give the same answer.

const MAX_TERMS = 32;
const INSIDE_A_WORD = 0.5;
const SAME_STEM = 0.4;

/** In these scripts a short run of letters inside a word means nothing. Others join their words, or prefix them. */
const SPACED = /^[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]/u;

/** Drops case, width and the accents and vowel marks that people leave out when they type. */
const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u0652]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ")
    .replaceAll("ı", "i");

function termsOf(query: string): string[] {
  const segments = new Intl.Segmenter("und", { granularity: "word" }).segment(fold(query));
  const words = [...segments].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
  // A query of only symbols is looked for as it stands.
  return words.length > 0 ? [...new Set(words)].slice(0, MAX_TERMS) : [fold(query).trim()];
}

/** From 0 to 1, how well a text has this term. */
function matcherOf(term: string): (text: string) => number {
  if (!SPACED.test(term)) return (text) => Number(text.includes(term));
  const escaped = (part: string) =>
    part.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  const edge = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]";
  const word = new RegExp(`(?<!${edge})${escaped(term)}(?!${edge})`, "u");
  // Endings are what most languages inflect.
  const stem = term.length > 4 && !/\d/.test(term) ? term.slice(0, Math.max(4, term.length - 3)) : undefined;
  const stemmed = stem && new RegExp(`(?<!${edge})${escaped(stem)}`, "u");
  return (text) => {
    if (!text.includes(stem ?? term)) return 0;
    if (word.test(text)) return 1;
    if (term.length > 2 && text.includes(term)) return INSIDE_A_WORD;
    return stemmed && stemmed.test(text) ? SAME_STEM : 0;
  };
}

/** The notes that match, best first. Equal ones keep their order. */
export function rank<Note extends { text: string }>(notes: Note[], query: string): Note[] {
  const scored = notes.map((note) => ({ note, text: fold(note.text), score: 0 }));
  for (const match of termsOf(query).map(matcherOf)) {
    const hits = scored.map((each) => ({ each, fit: match(each.text) })).filter(({ fit }) => fit > 0);
    // A word that few notes have counts for more.
    const weight = Math.log(1 + notes.length / hits.length);
    for (const { each, fit } of hits) each.score += fit * weight;
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ note }) => note);
}
