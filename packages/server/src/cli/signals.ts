const SIGNALS = ["SIGTERM", "SIGINT"] as const;

/** `npm start` passes Ctrl-C on to a process that has already had it from the terminal. That is one signal. */
const ECHO_MS = 500;

/** Takes over SIGTERM and Ctrl-C: `first` resolves when one comes, and `second` when the person insists. */
export function stopSignals(): { first: Promise<void>; second: Promise<void> } {
  let firstAt = Infinity;
  const listen = (listener: () => void) => SIGNALS.forEach((signal) => process.on(signal, listener));
  return {
    second: new Promise((resolve) => listen(() => performance.now() > firstAt + ECHO_MS && resolve())),
    first: new Promise((resolve) =>
      listen(() => {
        firstAt = Math.min(firstAt, performance.now());
        resolve();
      }),
    ),
  };
}
