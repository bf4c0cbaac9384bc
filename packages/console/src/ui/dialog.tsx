import { X } from "lucide-react";
import { type MouseEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./button.tsx";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** What was sent cannot be called back, so the dialog stays to say how it ended. */
  isBusy?: boolean;
  children: ReactNode;
}

/** The second half of a double click must not answer a question that only the first half brought up. */
function ignoreSecondClick(event: MouseEvent) {
  if (event.detail < 2 || !(event.target as Element).closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Open while it is mounted. The browser keeps focus inside it, closes it on Escape, and gives focus back. */
export function Dialog({ title, onClose, isBusy, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();

  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    // Focus on a long text would scroll the question out of view.
    dialog.scrollTop = 0;
    return () => dialog.close();
  }, []);

  return (
    <dialog
      ref={ref}
      onClickCapture={ignoreSecondClick}
      aria-labelledby={id}
      closedby={isBusy ? "none" : undefined}
      onCancel={onClose}
    >
      <h2 id={id}>{title}</h2>
      {children}
      <Button look="quiet" aria-label="Close" disabled={isBusy} onClick={onClose}>
        <X />
      </Button>
    </dialog>
  );
}
