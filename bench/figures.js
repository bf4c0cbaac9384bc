import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./processes.js";

const BETWEEN_MARKS = /(?<=<!-- figures -->\r?\n)[^]*(?=<!-- end of figures -->)/;

/** Replaces what a page has between its two marks. */
export function writeFigures(page, markdown) {
  const text = readFileSync(join(ROOT, page), "utf8");
  if (!BETWEEN_MARKS.test(text)) throw new Error(`${page} has lost the marks around its figures.`);
  writeFileSync(
    join(ROOT, page),
    text.replace(BETWEEN_MARKS, () => `\n${markdown}\n\n`),
  );
}
