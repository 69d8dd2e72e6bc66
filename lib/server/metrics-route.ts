import { readFigures } from "@/lib/registry/operating/figures";
import { contextFor, requestActor } from "./context";
import { problemAnswer } from "./http/answer";
import { toRefusal } from "./http/failure";
import { runtime } from "./runtime";

export async function serveMetrics(request: Request): Promise<Response> {
  try {
    const figures = await readFigures(contextFor(await requestActor(request)));
    const headers = { "content-type": "text/plain; version=0.0.4; charset=utf-8", "cache-control": "no-store" };
    return new Response(await runtime().metrics.render(figures), { headers });
  } catch (error) {
    return problemAnswer(toRefusal(error));
  }
}
