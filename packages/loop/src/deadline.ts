/** The longest that a timer can wait. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/** Gives up on `work` at the deadline or when `signal` aborts, even if `work` ignores the signal that it gets. */
export async function withDeadline<Result>(
  work: (signal: AbortSignal) => Result | Promise<Result>,
  { timeoutMs, late, signal }: { timeoutMs: number; late: string; signal?: AbortSignal },
): Promise<Result> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const cancel = () => controller.abort(signal?.reason);
  const timer = setTimeout(
    () => controller.abort(new Error(`${late} within ${timeoutMs / 1000} s.`)),
    timeoutMs,
  );
  signal?.addEventListener("abort", cancel);
  try {
    return await new Promise<Result>((resolve, reject) => {
      controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
      Promise.resolve(work(controller.signal)).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
  }
}
