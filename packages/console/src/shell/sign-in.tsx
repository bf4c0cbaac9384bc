import { signIn } from "../api/session.ts";
import { Button } from "../ui/button.tsx";
import { Field, useSubmit } from "../ui/form.tsx";
import { Problem } from "../ui/states.tsx";
import { Brand } from "./brand.tsx";

export function SignIn({ linkError }: { linkError: Error | null }) {
  const form = useSubmit(({ key = "" }) => signIn({ key }));
  const error = form.isIdle ? linkError : form.error;
  return (
    <main className="sign-in">
      <Brand />
      <form className="card stack" onSubmit={form.onSubmit}>
        <h1>Sign in</h1>
        <Field
          label="Admin or read key"
          hint={
            <>
              The config’s <code>adminKey</code> or <code>readKey</code>, else the one in{" "}
              <code>.tollway/admin-key</code>.
            </>
          }
        >
          <input name="key" type="password" autoComplete="current-password" required autoFocus />
        </Field>
        {error && <Problem error={error} />}
        <Button type="submit" look="primary" aria-busy={form.isPending}>
          Sign in
        </Button>
      </form>
    </main>
  );
}
