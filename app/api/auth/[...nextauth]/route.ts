import NextAuth from "next-auth";
import type { NextRequest } from "next/server";
import { refusal } from "@/lib/api/refusal";
import { authOptions } from "@/lib/auth/next-auth";
import { problemAnswer } from "@/lib/server/http/answer";

const MAX_FORM_BYTES = 65_536;

export function GET(request: NextRequest, route: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  return NextAuth(request, route, authOptions());
}

export async function POST(...[request, route]: Parameters<typeof GET>): Promise<Response> {
  // next-auth reads a body of any size, from someone who is not signed in.
  if (Number(request.headers.get("content-length") ?? Infinity) <= MAX_FORM_BYTES) return GET(request, route);
  return problemAnswer(
    refusal("too-large", `A sign-in form must state its length, of at most ${MAX_FORM_BYTES} bytes.`),
  );
}
