import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { refusal, type Refusal } from "@/lib/api/refusal";
import { LIMIT_SETTINGS, type Limits } from "@/lib/contract/limits";

/** Reads a JSON body, gzipped or not, and stops at the limit. An empty body is `{}`. */
export async function readJson(request: Request, limits: Limits): Promise<unknown> {
  // Escapes can double a source text, and the other keys need room beside it.
  const bytes = await readBytes(request, limits.sourceBytes * 2 + 2 ** 20);
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw refusal("malformed", "The body is not UTF-8 text.");
  }
  try {
    return text.trim() ? JSON.parse(text) : {};
  } catch (error) {
    throw refusal("malformed", `The body is not JSON: ${error instanceof Error ? error.message : String(error)}`);
  }
}

function tooLarge(limit: number): Refusal {
  return refusal("too-large", `The body is over ${limit} bytes. ${LIMIT_SETTINGS.sourceBytes} raises the limit.`);
}

async function readBytes(request: Request, limit: number): Promise<Buffer> {
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge(limit);
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > limit) throw tooLarge(limit);
    chunks.push(chunk.value);
  }
  const bytes = Buffer.concat(chunks);
  if (request.headers.get("content-encoding")?.toLowerCase() !== "gzip") return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: limit }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ERR_BUFFER_TOO_LARGE" ? tooLarge(limit) : refusal("malformed", "The body is not gzip.");
  });
}
