import type { ReactNode } from "react";
import { ClientForm, type FormOptions } from "./client-form";
import type { Route } from "./send";

export { Submit } from "./client-form";

/** Sends its controls (see `formValues`) to an operation's REST route, so a page can do nothing that the API cannot. */
export function Form({ operation: { method, path }, ...options }: FormOptions & { operation: Route }): ReactNode {
  return <ClientForm route={{ method, path }} {...options} />;
}
