import type { Connect, Database } from "./catalog";
import type { EngineOptions } from "./engine";

/** By a URL's scheme. A driver is loaded only when it is used. */
const DRIVERS = new Map<string, () => Promise<{ connect: Connect }>>([
  ["postgres", () => import("./postgres")],
  ["postgresql", () => import("./postgres")],
  ["mysql", () => import("./mysql")],
  ["trino", () => import("./trino")],
]);

export const DEFAULT_TIMEOUT_MS = 10 * 60_000;

/** False for a path, which names files on this machine. */
export function isDatabaseUrl(data: string): boolean {
  return data.includes("://");
}

export async function connectTo(address: string, options: EngineOptions): Promise<Database> {
  const scheme = address.slice(0, address.indexOf("://")).toLowerCase();
  const driver = DRIVERS.get(scheme);
  if (!driver) throw new Error(`There is no engine for ${scheme}:// URLs. Use postgres://, mysql:// or trino://.`);
  // The address is not repeated, as it may hold a password.
  if (!URL.canParse(address))
    throw new Error(`The ${scheme} URL is not valid. Percent-encode any # / ? in its password.`);
  return (await driver()).connect(new URL(address), options);
}
