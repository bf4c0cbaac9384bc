type LogMethod = (fields: Record<string, unknown>, message: string) => void;

/** The part of a structured logger that the packages use. Never give it a prompt, a reply or a secret. */
export interface Log {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}
