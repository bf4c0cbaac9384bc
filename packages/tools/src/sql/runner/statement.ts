// This only makes mistakes clear. What a query can reach is decided by what the scratch database holds.

// Comments, quoted text and names, words, or any one character.
const TOKEN =
  /--[^\n]*|\/\*[^]*?(?:\*\/|$)|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]?|::|[\w\x80-\uffff][\w$\x80-\uffff]*|\S/g;

/** The one SELECT in `sql`. The driver would ignore a second statement, and read a parameter as NULL. */
export function onlySelect(given: string): string {
  if (given.includes("\0")) throw new Error("It has a NUL character.");
  const sql = given.replace(/^\uFEFF/, "");
  const tokens = [...sql.matchAll(TOKEN)].filter(([token]) => !/^(--|\/\*)/.test(token));
  while (tokens.at(-1)?.[0] === ";") tokens.pop();
  const has = (pattern: RegExp) => tokens.some(([token]) => pattern.test(token));

  if (has(/^;/)) throw new Error("Send one statement at a time.");
  if (!/^(SELECT|WITH|VALUES)$/i.test(tokens[0]?.[0] ?? "")) throw new Error(ONLY_SELECT);
  if (has(/^::/)) throw new Error("SQLite has no :: operator. Write CAST(x AS type).");
  if (has(/^[?:@$#]/))
    throw new Error("Parameters and the operators ?, @ and # do not exist here. Write values in the SQL.");
  return sql;
}

export const ONLY_SELECT = "Only a SELECT can run here: the data is read-only.";
