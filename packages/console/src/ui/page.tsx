import { ChevronLeft } from "lucide-react";
import { type ReactNode, useEffect, useId } from "react";
import { Link } from "wouter";

interface PageProps {
  title: string;
  back?: { label: string; href: string };
  badge?: ReactNode;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, back, badge, about, actions, children }: PageProps) {
  useEffect(() => void (document.title = `${title} · Tollway`), [title]);
  return (
    <>
      <header className="page-header">
        <div>
          {back && (
            <Link href={back.href} className="back">
              <ChevronLeft />
              {back.label}
            </Link>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badge}
          </div>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </>
  );
}

interface SectionProps {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, about, actions, children }: SectionProps) {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** A page's body, with its details beside it. */
export const WithAside = ({ aside, children }: { aside: ReactNode; children: ReactNode }) => (
  <div className="with-aside">
    <div className="sections">{children}</div>
    <div className="sections">{aside}</div>
  </div>
);

/** Labelled values. One that is null or false is left out. */
export const Facts = ({ of }: { of: Record<string, ReactNode> }) => (
  <dl className="facts">
    {Object.entries(of).map(
      ([label, value]) =>
        Boolean(value) && (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);

interface TabsProps {
  label: string;
  tabs: { label: string; href: string; isCurrent: boolean }[];
  look?: "tabs" | "segments";
}

export const Tabs = ({ label, tabs, look = "tabs" }: TabsProps) => (
  <nav className={look} aria-label={label}>
    {tabs.map((tab) => (
      <Link key={tab.href} href={tab.href} aria-current={tab.isCurrent ? "page" : undefined}>
        {tab.label}
      </Link>
    ))}
  </nav>
);
