import { type ReactNode, useState } from "react";
import { isUnanswered, refreshAll } from "../api/cache.ts";
import { useIsAdmin } from "../api/session.ts";
import { randomId } from "../lib/text.ts";
import { Button, type Look } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { useSubmit, type Values } from "./form.tsx";
import { Problem } from "./states.tsx";
import { toast } from "./toast.tsx";

interface ActionProps<Result> {
  label: string;
  look?: Look;
  title: string;
  /** The words on the button that does it. Left out: `label`. */
  confirm?: string;
  isDangerous?: boolean;
  /** `id` stays the same while the dialog is open, so that sending it again does nothing twice. */
  run: (values: Values, id: string) => Promise<Result>;
  /** Said once it is done. */
  done?: string;
  onDone?: (result: Result) => void;
  /** Keeps the dialog open, to show the result. */
  show?: (result: Result) => ReactNode;
  children: ReactNode;
}

/** Every change goes through this: a button that only admins see, and a dialog that asks first. */
export function Action<Result>(props: ActionProps<Result>) {
  const [isOpen, setOpen] = useState(false);
  if (!useIsAdmin()) return null;
  return (
    <>
      <Button look={props.look} onClick={() => setOpen(true)}>
        {props.label}
      </Button>
      {isOpen && <Question {...props} close={() => setOpen(false)} />}
    </>
  );
}

function Question<Result>(props: ActionProps<Result> & { close: () => void }) {
  const { title, label, confirm = label, isDangerous, run, done, onDone, show, close, children } = props;
  const [id] = useState(() => `console_${randomId()}`);
  const form = useSubmit(async (values) => {
    const result = await run(values, id).finally(() => void refreshAll());
    if (!show) close();
    if (done) toast(done);
    onDone?.(result);
    return result;
  });

  return (
    <Dialog title={title} onClose={close} isBusy={form.isPending}>
      {form.isSuccess && show ? (
        <div className="stack">
          {show(form.data)}
          <footer>
            <Button autoFocus onClick={close}>
              Done
            </Button>
          </footer>
        </div>
      ) : (
        <form className="stack" onSubmit={form.onSubmit}>
          {children}
          {form.error && <Problem error={form.error} />}
          {form.error && isUnanswered(form.error) && (
            <p>It may have been done all the same. Check before you start it afresh.</p>
          )}
          <footer>
            <Button disabled={form.isPending} onClick={close}>
              Cancel
            </Button>
            <Button type="submit" look={isDangerous ? "danger" : "primary"} aria-busy={form.isPending}>
              {confirm}
            </Button>
          </footer>
        </form>
      )}
    </Dialog>
  );
}
