// Whether a source is given a fixed credential, as far as its settings show.

const NAME = /auth(?!or(?!i[sz]))|key|token(?!s|iz)|secret|passw|cookie|credential/i;
/** A long run with both letters and digits, as services put in a private URL. */
const OPAQUE = /^(?=.*\d)(?=.*[a-z])[\w=+%-]{24,}$/i;

/** A value that is filled from the caller differs from one to the next. */
export const isCredentialHeader = ([name, value]: [string, string]): boolean =>
  NAME.test(name) && !value.includes("{tenant}") && value !== "{user}";

export function hasCredentialInUrl(text: string): boolean {
  const url = URL.parse(text);
  if (!url?.host) return false;
  const { username, password, pathname, searchParams } = url;
  return (
    username + password !== "" ||
    [...searchParams.keys()].some((key) => NAME.test(key)) ||
    [...pathname.split("/"), ...searchParams.values()].some((part) => OPAQUE.test(part))
  );
}

export function isProgramGivenCredential(args: string[], env: Record<string, string>): boolean {
  const flags = args.flatMap((arg) => /^-[\w-]+/.exec(arg) ?? []);
  const urls = [...args, ...Object.values(env)].flatMap((text) => /\w+:\/\/\S+/.exec(text) ?? []);
  // Such as the header that a bridge to a remote server is told to send.
  const headers = args.flatMap((arg) => /^[\w-]+(?=:(?!\/\/))/.exec(arg) ?? []);
  return (
    [...Object.keys(env), ...flags, ...headers].some((name) => NAME.test(name)) ||
    urls.some(hasCredentialInUrl)
  );
}
