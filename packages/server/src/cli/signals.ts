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

/**
 * Takes over SIGHUP, and returns the way to say what it does. Reloads never overlap: the signals that
 * come before that, or during one, bring one more.
 */
function reloadSignals(): (reload: () => Promise<void>) => void {
  let reload: (() => Promise<void>) | undefined;
  let isDue = false;
  let isBusy = false;
  async function work(): Promise<void> {
    if (!reload || isBusy) return;
    for (isBusy = true; isDue; await reload()) isDue = false;
    isBusy = false;
  }
  process.on("SIGHUP", () => {
    isDue = true;
    void work();
  });
  return (given) => {
    reload = given;
    void work();
  };
}

/** Taken over before the server's code is loaded, so that an early one does not kill the process. */
export const serverSignals = () => ({ ...stopSignals(), onReload: reloadSignals() });

export type ServerSignals = ReturnType<typeof serverSignals>;
