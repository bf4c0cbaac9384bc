import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { sessionQuery, signIn } from "../api/session.ts";
import { Problem } from "../ui/states.tsx";
import { Layout } from "./layout.tsx";
import { Routes } from "./routes.tsx";
import { SignIn } from "./sign-in.tsx";

/** Takes a one-time link's token out of the address, so that it stays out of the history. */
function takeLink(): string | null {
  const link = new URLSearchParams(location.hash.slice(1)).get("link");
  if (link) history.replaceState(null, "", location.pathname + location.search);
  return link;
}

export function App() {
  const session = useQuery(sessionQuery);
  const { mutate: signInBy, isPending, error: linkError } = useMutation({ mutationFn: signIn });

  useEffect(() => {
    function followLink() {
      const link = takeLink();
      if (link) signInBy({ link });
    }
    followLink();
    addEventListener("hashchange", followLink);
    return () => removeEventListener("hashchange", followLink);
  }, [signInBy]);

  if (isPending || session.isPending) return null;
  if (session.data) {
    return (
      <Layout>
        <Routes />
      </Layout>
    );
  }
  if (!session.error) return <SignIn linkError={linkError} />;
  return (
    <main className="sign-in">
      <Problem error={session.error} retry={session.refetch} />
    </main>
  );
}
