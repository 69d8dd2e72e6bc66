import type { ReactNode } from "react";
import { Time } from "./time";

export function Timeline({ items }: { items: readonly { at: string; text: ReactNode }[] }): ReactNode {
  return (
    <ol className="ml-1 space-y-2 border-l pl-4">
      {items.map(({ at, text }, index) => (
        <li
          key={index}
          className="before:bg-edge relative before:absolute before:top-2.5 before:-left-[19px] before:size-[5px] before:rounded-full"
        >
          <span className="mr-1.5">{text}</span>{" "}
          <span className="text-muted text-[13px]">
            <Time at={at} to="minute" />
          </span>
        </li>
      ))}
    </ol>
  );
}
