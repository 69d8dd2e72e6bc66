import type { z } from "zod";

export type Method = "GET" | "POST" | "PUT" | "DELETE";

/** One thing that can be done, described once for the REST route, pages, the CLI and OpenAPI. */
export interface Operation<I extends z.ZodObject = z.ZodObject, O extends z.ZodType = z.ZodType> {
  /** OpenAPI's `operationId`. */
  readonly name: string;
  readonly method: Method;
  /** Under `/api/v1`. Each `{parameter}` is a key of the input; the other keys are a GET's query, or else the body. */
  readonly path: string;
  readonly summary: string;
  readonly input: I;
  readonly output: O;
  /** Answers 201, unless the output says `created: false`. */
  readonly creates?: boolean;
  /** The output is a `textFile`, sent as this media type unless it names its own. */
  readonly produces?: string;
  /** The whole body, parsed as JSON, goes under this key: for formats that others define. */
  readonly bodyKey?: string;
  /** A POST that stores nothing, and so counts against a token's reads. */
  readonly readOnly?: boolean;
  /** Needs no session or token. The use case then gets an actor that may not even read. */
  readonly anonymous?: boolean;
}

export type Input<T extends Operation> = z.output<T["input"]>;
export type Output<T extends Operation> = z.output<T["output"]>;

export function operation<I extends z.ZodObject, O extends z.ZodType>(descriptor: Operation<I, O>): Operation<I, O> {
  return descriptor;
}
