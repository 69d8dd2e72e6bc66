import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { checkedAddress } from "./address";
import { failureOf, tokenHeader, unreachable } from "./client";

/** Streamed and tried once, where the client reads each answer whole. */
export async function downloadBackup(address: string, target: Writable): Promise<void> {
  const url = checkedAddress(address);
  const request = { method: "POST", headers: tokenHeader(), redirect: "manual" } as const;
  const response = await fetch(`${url}/api/backup`, request).catch((error: Error) => {
    throw unreachable(url, error);
  });
  if (!response.ok || !response.body) throw failureOf(url, response, await response.text());
  await pipeline(response.body as unknown as AsyncIterable<Uint8Array>, target);
}
