import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";

const ajv = addFormats(new Ajv({ strict: false }));

/** The validator of the schema that these keys lead to. */
export function schemaAt(document: object, keys: readonly unknown[]) {
  if (!ajv.getSchema("api")) ajv.addSchema(JSON.parse(JSON.stringify(document)), "api");
  const pointer = keys.map((key) => encodeURIComponent(String(key).replaceAll("/", "~1"))).join("/");
  const validator = ajv.getSchema(`api#/${pointer}`);
  if (!validator) throw new Error(`The document has nothing at ${keys.join(" ")}.`);
  return validator;
}

export const isSchema = (schema: object) => ajv.validateSchema(schema);

export function operationsOf({ paths }) {
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ path, method, ...operation })),
  );
}

/** What a schema says of itself and of each key under it. A shared schema is named, and listed by itself. */
function factsOf(schema, at: string, taken: boolean): string[] {
  if (typeof schema !== "object") return [];
  const { $ref, type = [], properties = {}, required = [], items, anyOf = [], oneOf = [], enum: values = [] } = schema;
  return [
    ...[type, $ref?.split("/").at(-1) ?? [], values.map((value) => `=${value}`)].flat().map((fact) => `${at}:${fact}`),
    ...Object.entries(properties).flatMap(([key, inner]) => [
      // A client may go on leaving out what was optional, and counting on what was always there.
      `${at}.${key}`,
      ...(required.includes(key) === taken ? [] : [`${at}.${key}${taken ? "?" : "!"}`]),
      ...factsOf(inner, `${at}.${key}`, taken),
    ]),
    ...factsOf(items, `${at}[]`, taken),
    ...[...anyOf, ...oneOf].flatMap((choice) => factsOf(choice, at, taken)),
  ];
}

/** A line for each operation and shared schema: its name, a tab, and what a client can rely on. */
export function promisesOf(document): string[] {
  const bodies = (content = {}, at: string, taken: boolean) =>
    Object.values(content).flatMap(({ schema }) => factsOf(schema, at, taken));
  const line = (name: string, facts: string[]) => `${name}\t${[...new Set(facts)].join(" ")}`;
  return [
    ...operationsOf(document).map(({ method, path, operationId, parameters, requestBody, responses }) =>
      line(`${method} ${path}`, [
        operationId,
        ...parameters.flatMap(({ name, in: place, required, schema }) =>
          factsOf({ properties: { [name]: schema }, required: required ? [name] : [] }, place, true),
        ),
        ...bodies(requestBody?.content, "body", true),
        ...Object.entries(responses).flatMap(([status, response]) => bodies(response?.content, status, false)),
      ]),
    ),
    ...Object.entries(document.components.schemas).map(([name, schema]) => line(name, factsOf(schema, "", false))),
  ].sort();
}
