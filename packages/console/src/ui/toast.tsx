import { useEffect, useState } from "react";

const SHOWN_MS = 4000;
const toasts = new EventTarget();

export const toast = (text: string) => toasts.dispatchEvent(new CustomEvent("toast", { detail: text }));

/** Always in the page, so that a screen reader announces what comes into it. */
export function Toasts() {
  const [text, setText] = useState("");
  useEffect(() => {
    let timer: number | undefined;
    function show(event: Event) {
      setText((event as CustomEvent<string>).detail);
      clearTimeout(timer);
      timer = setTimeout(() => setText(""), SHOWN_MS);
    }
    toasts.addEventListener("toast", show);
    return () => toasts.removeEventListener("toast", show);
  }, []);
  return <output className="toast">{text}</output>;
}
