"use client";
import { useRouter } from "next/navigation";
import { useEffect } from "react";

/** Reloads the page's data every two seconds, for as long as it is shown. */
export function Refresh(): null {
  const router = useRouter();
  useEffect(() => {
    const timer = window.setInterval(() => document.hidden || router.refresh(), 2000);
    return () => window.clearInterval(timer);
  }, [router]);
  return null;
}
