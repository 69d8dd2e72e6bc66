import type { ComponentProps, ReactNode } from "react";

interface Labelled {
  label: string;
  hint?: ReactNode;
}

function Label({
  label,
  hint,
  className,
  children,
}: Labelled & { className?: string; children: ReactNode }): ReactNode {
  return (
    <div className={className}>
      <label className="block space-y-1">
        <span className="block font-medium">{label}</span>
        {children}
      </label>
      {hint && <p className="text-muted mt-1 text-[13px]/5">{hint}</p>}
    </div>
  );
}

export function TextInput({ label, hint, className, ...props }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Label {...{ label, hint, className }}>
      <input className="control" {...props} />
    </Label>
  );
}

/** Its label shows as the placeholder, unless it is given another. */
export function SearchInput({
  label,
  className = "",
  ...props
}: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      autoComplete="off"
      className={`control ${className}`}
      {...props}
    />
  );
}

export function TextArea({ label, hint, className, ...props }: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Label {...{ label, hint, className }}>
      <textarea rows={3} className="control" {...props} />
    </Label>
  );
}

export interface Named {
  readonly id: string;
  readonly name: string;
}

export interface Option {
  readonly value: string;
  readonly label: string;
}

/** Teams, or anything else with an id and a name, as a select's options. */
export function optionsOf(items: readonly Named[]): Option[] {
  return items.map(({ id, name }) => ({ value: id, label: name }));
}

type SelectProps = { label: string; options: readonly Option[] } & ComponentProps<"select">;

/** A select whose options say what it is for, so that its label is for screen readers alone. */
export function BareSelect({ label, options, className = "", ...props }: SelectProps): ReactNode {
  return (
    <select aria-label={label} className={`control ${className}`} {...props}>
      {options.map(({ value, label }) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Select({ label, hint, className, options, ...props }: Labelled & SelectProps): ReactNode {
  return (
    <Label {...{ label, hint, className }}>
      <BareSelect label={label} options={options} {...props} />
    </Label>
  );
}

/** A checkbox, or with `type="radio"` a radio button. */
export function Choice({
  label,
  hint,
  className = "",
  ...props
}: { label: ReactNode; hint?: ReactNode } & ComponentProps<"input">): ReactNode {
  return (
    <label className={`flex items-start gap-2.5 py-0.5 ${className}`}>
      <input type="checkbox" className="mt-1 size-4 shrink-0" {...props} />
      <span className="min-w-0">
        {label}
        {hint && <span className="text-muted block text-[13px]/5">{hint}</span>}
      </span>
    </label>
  );
}
