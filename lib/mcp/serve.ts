import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { requireReader } from "@/lib/registry/access";
import type { Context } from "@/lib/registry/context";
import { contextFor, requestActor } from "@/lib/server/context";
import { problemAnswer } from "@/lib/server/http/answer";
import { readJson } from "@/lib/server/http/body";
import { toRefusal } from "@/lib/server/http/failure";
import project from "@/package.json";
import { TOOLS } from "./tools";

/** The Model Context Protocol without sessions: each request stands alone, so any server can take it. */
export async function serveMcp(request: Request): Promise<Response> {
  try {
    const context = contextFor(await requestActor(request, "reads"));
    requireReader(context.actor);
    const parsedBody = await readJson(request, context.settings.limits);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await serverFor(context).connect(transport);
    return await transport.handleRequest(request, { parsedBody });
  } catch (error) {
    return problemAnswer(toRefusal(error));
  }
}

function serverFor(context: Context): McpServer {
  const server = new McpServer({ name: "countersign", version: project.version });
  for (const { name, description, input, run } of TOOLS) {
    server.registerTool(
      name,
      { description, inputSchema: input, annotations: { readOnlyHint: true, openWorldHint: false } },
      async (parsed) => {
        try {
          const output = await run(context, parsed);
          return { content: [{ type: "text", text: JSON.stringify(output) }], structuredContent: output };
        } catch (error) {
          return { isError: true, content: [{ type: "text", text: toRefusal(error).message }] };
        }
      },
    );
  }
  return server;
}
