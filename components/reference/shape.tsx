import type { ReactNode } from "react";
import { Sentence } from "@/components/ui/sentence";

/** As much of JSON Schema as the OpenAPI document uses. */
export interface Schema {
  readonly $ref?: string;
  readonly type?: string | readonly string[];
  readonly format?: string;
  readonly description?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly "x-extensible-enum"?: readonly unknown[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
}

function TypeName({ schema }: { schema: Schema }): ReactNode {
  const name = schema.$ref?.split("/").at(-1);
  const values =
    schema.enum ?? schema["x-extensible-enum"] ?? (schema.const === undefined ? undefined : [schema.const]);
  const choices = schema.anyOf ?? schema.oneOf;
  if (name)
    return (
      <a href={`/reference?subject=Shapes#${name}`} className="link">
        {name}
      </a>
    );
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (choices)
    return choices.map((choice, index) => (
      <span key={index}>
        {index > 0 && " | "}
        <TypeName schema={choice} />
      </span>
    ));
  if (schema.items)
    return (
      <>
        list of <TypeName schema={schema.items} />
      </>
    );
  return schema.format ?? [schema.type ?? "any JSON"].flat().join(" | ");
}

function objectIn(schema: Schema): Schema | undefined {
  return schema.properties
    ? schema
    : [...(schema.anyOf ?? []), ...(schema.items ? [schema.items] : [])].map(objectIn).find(Boolean);
}

/** An object's keys, one a line; anything else by its type's name. */
export function Shape({ schema }: { schema: Schema }): ReactNode {
  if (!schema.properties) return <TypeName schema={schema} />;
  return (
    <ul className="space-y-0.5">
      {Object.entries(schema.properties).map(([key, value]) => {
        const nested = objectIn(value);
        return (
          <li key={key}>
            <code className="font-semibold">{key}</code>{" "}
            <span className="text-muted">
              <TypeName schema={value} />
              {!schema.required?.includes(key) && ", optional"}
            </span>{" "}
            {value.description && <Sentence>{value.description}</Sentence>}
            {nested && (
              <div className="ml-1 border-l pl-4">
                <Shape schema={nested} />
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}
