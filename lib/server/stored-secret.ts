import { randomBytes } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export function existingSecret(directory: string): string | undefined {
  return existsSync(join(directory, "secret")) ? storedSecret(directory) : undefined;
}

/** The secret kept in the data directory, made at the first start. */
export function storedSecret(directory: string): string {
  const file = join(directory, "secret");
  try {
    if (!existsSync(file)) create(directory, file);
    const secret = readFileSync(file, "utf8").trim();
    if (secret.length < 16) throw new Error(`${file} holds no secret; restore it, or delete it to make a new one`);
    return secret;
  } catch (cause) {
    throw new Error(`COUNTERSIGN_DATA_DIR cannot be used: ${(cause as Error).message}.`, { cause });
  }
}

/** Linking fails where the file exists, so servers that start together agree on one whole secret. */
function create(directory: string, file: string): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomBytes(6).toString("hex")}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
