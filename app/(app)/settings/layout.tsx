import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SettingsTabs } from "@/components/settings/tabs";
import { AuthForm } from "@/components/sign-in/auth-form";
import { pageContext } from "@/lib/server/page";
import { signInPath } from "@/lib/server/sign-in-path";

export default async function SettingsLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { actor } = await pageContext();
  if (actor.personId === null) redirect(await signInPath());
  return (
    <>
      <div className="space-y-2">
        <div className="flex items-center justify-between gap-4">
          <h1 className="text-2xl font-semibold tracking-tight">Settings</h1>
          <AuthForm action="signout" next="/sign-in" label="Sign out" variant="secondary" />
        </div>
        <SettingsTabs admin={actor.role === "admin"} />
      </div>
      {children}
    </>
  );
}
