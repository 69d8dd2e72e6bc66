import { servedOpenApi } from "@/lib/server/openapi";

export function GET(): Response {
  return Response.json(servedOpenApi());
}
