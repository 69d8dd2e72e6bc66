import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

interface BannerProps {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Banner({ tone = "accent", title, action, children }: BannerProps): ReactNode {
  return (
    <div
      className={`flex flex-wrap items-center justify-between gap-x-4 gap-y-2 rounded-lg px-4 py-2.5 ${TONES[tone]}`}
    >
      <div className="min-w-0 flex-1 basis-64">
        {title && <strong className="font-semibold">{title} </strong>}
        <span className="text-ink">{children}</span>
      </div>
      {action}
    </div>
  );
}
