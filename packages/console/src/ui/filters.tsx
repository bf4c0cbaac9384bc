import { type ComponentProps, useEffect, useRef, useState } from "react";
import { capitalized } from "../lib/text.ts";

const TYPING_MS = 200;

interface FilterProps {
  label: string;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

export type TextFilterProps = FilterProps & Omit<ComponentProps<"input">, keyof FilterProps>;

/** Reports what was typed once the typing pauses. */
export function TextFilter({ label, value = "", onChange, ...input }: TextFilterProps) {
  const [draft, setDraft] = useState<string>();
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);

  function type(text: string) {
    setDraft(text);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      onChange(text || undefined);
      setDraft(undefined);
    }, TYPING_MS);
  }

  return (
    <label className="filter" data-set={Boolean(value)}>
      <span>{label}</span>
      <input
        autoComplete="off"
        spellCheck={false}
        value={draft ?? value}
        onChange={({ target }) => type(target.value)}
        {...input}
      />
    </label>
  );
}

export const ChoiceFilter = ({
  label,
  value = "",
  onChange,
  choices,
}: FilterProps & { choices: string[] }) => (
  <label className="filter" data-set={Boolean(value)}>
    <span>{label}</span>
    <select value={value} onChange={({ target }) => onChange(target.value || undefined)}>
      <option value="">Any</option>
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {capitalized(choice)}
        </option>
      ))}
    </select>
  </label>
);
