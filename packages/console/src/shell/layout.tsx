import { Menu } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import { Button } from "../ui/button.tsx";
import { Toasts } from "../ui/toast.tsx";
import { Brand } from "./brand.tsx";
import { Crash } from "./crash.tsx";
import { Navigation } from "./navigation.tsx";

/** `/` goes to the page's search, or its first filter. */
function focusSearch(event: KeyboardEvent) {
  if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
  event.preventDefault();
  document.querySelector<HTMLElement>(".filter input")?.focus();
}

export function Layout({ children }: { children: ReactNode }) {
  const [path] = useLocation();
  const [menuOpenAt, setMenuOpenAt] = useState<string>();
  const isMenuOpen = menuOpenAt === path;
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);

  // As after a real page load, the keyboard and a screen reader start at the top of the new page.
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    setMenuOpenAt(undefined);
    if (!document.activeElement?.closest(".tabs")) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  useEffect(() => {
    addEventListener("keydown", focusSearch);
    return () => removeEventListener("keydown", focusSearch);
  }, []);

  return (
    <div className="layout">
      <header className="sidebar" data-open={isMenuOpen}>
        <a className="skip button" href="#main">
          Skip to the page
        </a>
        <div className="sidebar-top">
          <Brand />
          <Button
            look="quiet"
            aria-label="Menu"
            aria-expanded={isMenuOpen}
            onClick={() => setMenuOpenAt(isMenuOpen ? undefined : path)}
          >
            <Menu />
          </Button>
        </div>
        <Navigation />
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <Crash key={path.split("/", 3).join("/")}>{children}</Crash>
      </main>
      <Toasts />
    </div>
  );
}
