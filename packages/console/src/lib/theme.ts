import { useSyncExternalStore } from "react";

const STORED = "tollway-theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();

const systemTheme = () => (system.matches ? "dark" : "light");
const current = () => localStorage.getItem(STORED) ?? systemTheme();

function apply() {
  document.documentElement.dataset.theme = current();
  changes.dispatchEvent(new Event("change"));
}

function subscribe(notify: () => void) {
  changes.addEventListener("change", notify);
  return () => changes.removeEventListener("change", notify);
}

/** Going back to the system's theme follows the system again. */
export function toggleTheme() {
  const next = current() === "dark" ? "light" : "dark";
  if (next === systemTheme()) localStorage.removeItem(STORED);
  else localStorage.setItem(STORED, next);
  apply();
}

export const useTheme = () => useSyncExternalStore(subscribe, current);

system.addEventListener("change", apply);
apply();
