"use client";
import { useState, type ReactNode, type SubmitEvent } from "react";
import { Submit } from "@/components/ui/client-form";
import { FailureNote } from "@/components/ui/failure-note";
import { formValues } from "@/components/ui/form-values";

interface AuthFormProps {
  /** next-auth's route, under /api/auth. */
  action: "callback/password" | "callback/link" | "signin/oidc" | "signout";
  /** The path to show afterwards. */
  next: string;
  label: string;
  variant?: "primary" | "secondary";
  children?: ReactNode;
}

/** A form that starts or ends a session. */
export function AuthForm({ action, next, label, variant = "primary", children }: AuthFormProps): ReactNode {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const values = formValues(event.currentTarget, null);
    setBusy(true);
    setFailure(undefined);
    const answer = await post(action, { ...values, callbackUrl: next }).catch(() => undefined);
    // The provider's page, or ours with the reason why it cannot be reached.
    if (answer && action === "signin/oidc") return location.assign(answer.url);
    if (answer?.ok) return location.assign(next);
    setBusy(false);
    setFailure(answer?.url.searchParams.get("error") ?? "That did not work. Reload the page and try again.");
  }

  return (
    <form method="post" onSubmit={submit} aria-busy={busy} className="space-y-4">
      {children}
      {failure && <FailureNote failure={{ detail: failure }} />}
      <Submit variant={variant} disabled={busy} className="w-full">
        {busy ? `${label}…` : label}
      </Submit>
    </form>
  );
}

async function post(action: string, fields: Record<string, unknown>): Promise<{ ok: boolean; url: URL }> {
  const { csrfToken } = (await (await fetch("/api/auth/csrf")).json()) as { csrfToken: string };
  const body = new URLSearchParams({ ...fields, csrfToken, json: "true" });
  const response = await fetch(`/api/auth/${action}`, { method: "POST", body });
  const url = new URL(((await response.json()) as { url: string }).url);
  // next-auth answers a stale CSRF token with 200 and this mark.
  return { ok: response.ok && !url.searchParams.has("csrf"), url };
}
