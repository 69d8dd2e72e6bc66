import { LRUCache } from "lru-cache";
import type { Db } from "@/lib/db";
import type { Actor } from "@/lib/registry/context";
import { tokenActor } from "./identify";
import { hashSecret } from "./secrets";

const recent = new LRUCache<string, Actor>({ max: 10_000, ttl: 1000 });

/** Like `tokenActor`, but up to a second old: only for a read that a whole fleet makes at once, and that is cached. */
export async function recentTokenActor(db: Db, token: string, now: Date): Promise<Actor | null> {
  const key = hashSecret(token);
  const known = recent.get(key);
  if (known) return known;
  const actor = await tokenActor(db, token, now);
  if (actor) recent.set(key, actor);
  return actor;
}
