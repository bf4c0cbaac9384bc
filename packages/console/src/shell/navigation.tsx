import { useQuery } from "@tanstack/react-query";
import {
  Blocks,
  BookText,
  Building2,
  ChartLine,
  Inbox,
  LogOut,
  Moon,
  Network,
  Route,
  Send,
  Sun,
} from "lucide-react";
import { Link, useLocation } from "wouter";
import { api } from "../api/client.ts";
import { signOut, useIsAdmin } from "../api/session.ts";
import { toggleTheme, useTheme } from "../lib/theme.ts";
import { Badge } from "../ui/badge.tsx";
import { toast } from "../ui/toast.tsx";

const PAGES = [
  { href: "/", label: "Overview", Icon: ChartLine },
  { href: "/tenants", label: "Tenants", Icon: Building2 },
  { href: "/ledger", label: "Ledger", Icon: BookText },
  { href: "/approvals", label: "Approvals", Icon: Inbox, Count: PendingCount },
  { href: "/runs", label: "Runs", Icon: Route },
  { href: "/catalog", label: "Tools and models", Icon: Blocks },
  { href: "/topology", label: "Topology", Icon: Network },
  { href: "/deliveries", label: "Deliveries", Icon: Send },
];

function PendingCount() {
  const { data: page } = useQuery({
    queryKey: ["pending count"],
    queryFn: () => api.approvals.list({ status: "pending", limit: 9 }),
    refetchInterval: 15_000,
  });
  if (!page?.data.length) return null;
  return <Badge tone="warn">{`${page.data.length}${page.next ? "+" : ""}`}</Badge>;
}

export function Navigation() {
  const [path] = useLocation();
  const isDark = useTheme() === "dark";
  const section = `/${path.split("/")[1]}`;
  return (
    <>
      <nav aria-label="Pages">
        {PAGES.map(({ href, label, Icon, Count }) => (
          <Link key={href} href={href} aria-current={href === section ? "page" : undefined}>
            <Icon />
            {label}
            {Count && <Count />}
          </Link>
        ))}
      </nav>
      <div className="sidebar-bottom">
        <button type="button" onClick={toggleTheme}>
          {isDark ? <Sun /> : <Moon />}
          {isDark ? "Light theme" : "Dark theme"}
        </button>
        <button type="button" onClick={() => void signOut().catch((error: Error) => toast(error.message))}>
          <LogOut />
          Sign out
          {!useIsAdmin() && <Badge>Read only</Badge>}
        </button>
      </div>
    </>
  );
}
