// Templates such as `/pets/{id}.json`, matched with no regular expression, which a caller's text could make backtrack.

/** What stands before, between and after the placeholders. */
export const literalsOf = (template: string): string[] => template.split(/\{[^{}]*\}/);

/** Whether some text in each placeholder gives `text`. */
export function hasLiterals(text: string, [first = "", ...others]: string[]): boolean {
  const last = others.pop();
  if (last === undefined) return text === first;
  let end = first.length;
  for (const literal of others) {
    const start = text.indexOf(literal, end);
    if (start === -1) return false;
    end = start + literal.length;
  }
  return text.startsWith(first) && text.slice(end).endsWith(last);
}
