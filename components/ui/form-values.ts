type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement;

/**
 * A form's controls as an operation's input.
 * - `name="a[]"` gathers a list, and a lone checkbox is true or false.
 * - `data-as="list"` splits on commas and spaces, `data-as="lines"` on line breaks, and
 *   `data-as="json"` parses the value.
 * - An empty control is left out, or with `data-empty="null"` sent as null.
 */
export function formValues(form: HTMLFormElement, submitter: HTMLElement | null): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const control of Array.from(form.elements) as Control[]) {
    const { name, type } = control;
    if (!name || control.disabled || (type === "submit" && control !== submitter)) continue;
    const unticked = (type === "checkbox" || type === "radio") && !(control as HTMLInputElement).checked;
    if (name.endsWith("[]")) {
      const list = (values[name.slice(0, -2)] ??= []) as unknown[];
      if (!unticked && control.value) list.push(valueOf(control));
    } else if (type === "checkbox") values[name] = !unticked;
    else if (unticked) continue;
    else if (control.value.trim() || ["list", "lines"].includes(control.dataset.as ?? ""))
      values[name] = valueOf(control);
    else if (control.dataset.empty === "null") values[name] = null;
  }
  return values;
}

function valueOf({ type, value, dataset }: Control): unknown {
  if (dataset.as === "list") return value.split(/[\s,;]+/).filter(Boolean);
  if (dataset.as === "lines") return value.split("\n").flatMap((line) => line.trim() || []);
  if (dataset.as === "json") return JSON.parse(value);
  if (type === "datetime-local") return new Date(value).toISOString();
  return type === "number" ? Number(value) : value;
}
