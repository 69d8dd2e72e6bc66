import type { ReactNode } from "react";
import { Fact, Facts } from "@/components/ui/page";
import { Sentence } from "@/components/ui/sentence";
import { Shape, type Schema } from "./shape";

type Content = { readonly content?: Readonly<Record<string, { readonly schema: Schema }>> };

export interface Described {
  readonly operationId: string;
  readonly summary: string;
  readonly tags: readonly string[];
  readonly security?: readonly unknown[];
  readonly parameters: readonly { name: string; in: string; required: boolean; schema: Schema }[];
  readonly requestBody?: Content;
  readonly responses: Readonly<Record<string, Content | undefined>>;
}

export function OperationEntry({
  method,
  path,
  operation,
}: {
  method: string;
  path: string;
  operation: Described;
}): ReactNode {
  const { operationId, summary, parameters, requestBody, responses, security } = operation;
  const query = parameters.filter((parameter) => parameter.in === "query");
  const body = Object.values(requestBody?.content ?? {})[0]?.schema;
  const statuses = ["200", "201"].filter((status) => responses[status]);
  const [mediaType, answer] = Object.entries(responses[statuses[0] ?? ""]?.content ?? {})[0] ?? [];
  return (
    <li id={operationId}>
      <details className="px-4 py-2.5">
        <summary>
          <code>
            <span className="text-accent font-semibold">{method.toUpperCase()}</span> {path}
          </code>
          <span className="text-muted block pl-3.5">
            <Sentence>{`${summary}${security ? " (needs no token)" : ""}`}</Sentence>
          </span>
        </summary>
        <Facts className="mt-3 pb-1 pl-3.5">
          {query.length > 0 && (
            <Fact label="Query">
              <Shape
                schema={{
                  properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
                  required: query.filter(({ required }) => required).map(({ name }) => name),
                }}
              />
            </Fact>
          )}
          {body && (
            <Fact label="Body">
              <Shape schema={body} />
            </Fact>
          )}
          {answer && (
            <Fact label={`Answer: ${statuses.join(" or ")}, ${mediaType}`}>
              <Shape schema={answer.schema} />
            </Fact>
          )}
        </Facts>
      </details>
    </li>
  );
}
