import { unseal } from "@/lib/auth/secrets";
import type { JsonObject } from "@/lib/contract/json";
import { sendMail } from "@/lib/notify/channels/email";
import { writeLetter } from "@/lib/notify/letter";
import type { Context } from "../context";

/** The `mail` job: an invitation, a reset or a sign-in link. */
export async function sendLinkLetter({ settings }: Context, { to, subject, text, link }: JsonObject): Promise<void> {
  const url = unseal(String(link), settings.secret);
  const letter = writeLetter({ title: String(subject), lines: [String(text)], url, action: "Continue" });
  await sendMail(settings, String(to), letter);
}
