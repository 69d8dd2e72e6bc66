import { USUAL_HOSTS } from "@/lib/notify/reach";
import type { Reader } from "../context";

export interface Rules {
  readonly allowedHosts: string[];
  readonly privacyContact: string | null;
}

export async function notificationRules({ db }: Reader): Promise<Rules> {
  const row = await db.notificationRules.findUnique({ where: { id: 1 }, omit: { id: true } });
  return row ?? { allowedHosts: USUAL_HOSTS, privacyContact: null };
}
