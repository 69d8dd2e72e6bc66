export function findPostgres(): string | undefined;
export function findChromium(): string | undefined;
export function ensurePrograms(): { postgres?: string; chromium?: string };
