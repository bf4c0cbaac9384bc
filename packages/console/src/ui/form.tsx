import { useMutation } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, type SubmitEvent, useRef } from "react";

/** What was typed, by field name and trimmed. An empty field is left out. */
export type Values = Record<string, string | undefined>;

function valuesOf(form: HTMLFormElement): Values {
  const typed = [...new FormData(form)].map(([name, value]) => [name, (value as string).trim()]);
  return Object.fromEntries(typed.filter(([, value]) => value));
}

/** Sends a form once, however often it is submitted meanwhile. */
export function useSubmit<Result>(send: (values: Values) => Promise<Result>) {
  const mutation = useMutation({ mutationFn: send });
  const isSending = useRef(false);

  function onSubmit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    event.stopPropagation();
    if (isSending.current) return;
    isSending.current = true;
    mutation.mutate(valuesOf(event.currentTarget), { onSettled: () => (isSending.current = false) });
  }
  return { ...mutation, onSubmit };
}

export const Field = ({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children: ReactElement;
}) => (
  <div className="field">
    <label>
      <span>{label}</span>
      {children}
    </label>
    {hint && <small>{hint}</small>}
  </div>
);

export const Check = ({ label, name, checked }: { label: string; name: string; checked?: boolean }) => (
  <label className="check">
    <input type="checkbox" name={name} defaultChecked={checked} />
    {label}
  </label>
);

export const AmountInput = (props: { name: string; required?: boolean; defaultValue?: string }) => (
  <span className="amount-input">
    <input
      inputMode="decimal"
      autoComplete="off"
      pattern="\s*\d+(\.\d{1,9})?\s*"
      title="An amount of dollars, such as 12.50"
      {...props}
    />
  </span>
);
