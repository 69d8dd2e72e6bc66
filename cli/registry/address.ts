import { SETTINGS_FILE, type Settings } from "../project/settings";

/** The registry that the environment names, or else the first of the settings that does. */
export function registryAddress(settings: readonly Settings[], required = false): string | undefined {
  const needed = required || settings.some(({ requireRegistry }) => requireRegistry);
  return needed || statedAddress(settings) ? requiredAddress(settings) : undefined;
}

export function requiredAddress(settings: readonly Settings[]): string {
  const address = statedAddress(settings);
  if (address) return checkedAddress(address);
  throw new Error(`This needs a registry, and none is set. Set COUNTERSIGN_URL, or \`registry\` in ${SETTINGS_FILE}.`);
}

function statedAddress(settings: readonly Settings[]): string | undefined {
  return process.env.COUNTERSIGN_URL?.trim() || settings.find(({ registry }) => registry)?.registry;
}

/** With no slash at its end. */
export function checkedAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // The address is not repeated, as it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new Error("The registry's address must look like https://contracts.example.com, with no user or password.");
  }
  return [url.origin, ...url.pathname.split("/").filter(Boolean)].join("/");
}
