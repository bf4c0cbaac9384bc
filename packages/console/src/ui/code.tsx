import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "./button.tsx";

const COPIED_MS = 1500;

/** Characters that draw nothing, pass for a space or reorder their neighbours. */
const UNSEEN = /(?![\n ])[\p{Default_Ignorable_Code_Point}\p{Cc}\p{Cf}\p{Z}]/gu;

const escaped = (character: string) =>
  character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export function Code({ label, children }: { label: string; children: string }) {
  const text = useRef<HTMLPreElement>(null);
  const [isCopied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(children);
      setCopied(true);
      setTimeout(() => setCopied(false), COPIED_MS);
    } catch {
      // Over plain HTTP there is no clipboard, so the text is made ready for the keyboard's copy.
      getSelection()?.selectAllChildren(text.current!);
    }
  }

  return (
    <div className="code">
      <pre ref={text} role="group" aria-label={label} tabIndex={0}>
        {children}
      </pre>
      <Button look="quiet" aria-label={isCopied ? "Copied" : "Copy"} onClick={() => void copy()}>
        {isCopied ? <Check /> : <Copy />}
      </Button>
    </div>
  );
}

export const Json = ({ label, value }: { label: string; value: unknown }) => (
  <Code label={label}>{JSON.stringify(value, null, 2).replace(UNSEEN, escaped)}</Code>
);
