import type { ReactNode } from "react";
import { TextInput } from "@/components/ui/inputs";

export function NewPassword(): ReactNode {
  return (
    <TextInput
      label="New password"
      hint="8 characters or more. A few unrelated words make a good one."
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={8}
      required
    />
  );
}
