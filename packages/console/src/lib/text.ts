export const count = (value: number) => value.toLocaleString("en-US");

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number) =>
  share.toLocaleString("en-US", { style: "percent", maximumFractionDigits: share < 0.1 ? 1 : 0 });

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Unlike `crypto.randomUUID`, this works on a page that is served over plain HTTP. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** For a snippet, which someone will paste into a shell. */
export const shellWord = (text: string) =>
  /^\w[\w.-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
