import type { DeclaredBreak } from "@/lib/gate/assess";

/** What an author writes. */
export interface Writing {
  readonly source: string;
  readonly summary: string;
  /** Empty leaves it to be drafted from the hints. */
  readonly migrationNote: string;
  readonly declaredBreaks: readonly DeclaredBreak[];
}

/** Everything that survives a reload. */
export interface Draft extends Writing {
  readonly baseVersion: string | null;
  readonly baseSource: string;
  /** The version number is kept at the lowest that the changes allow. */
  readonly follows: boolean;
  readonly team?: string;
  /** The revision of a proposal that this was made from. */
  readonly saved?: Writing & { readonly revision: number };
}

export const BLANK: Draft = {
  source: "",
  summary: "",
  migrationNote: "",
  declaredBreaks: [],
  baseVersion: null,
  baseSource: "",
  follows: false,
};

export interface Team {
  readonly id: string;
  readonly name: string;
}

export interface Author {
  readonly email: string;
  readonly isAdmin: boolean;
  readonly teams: readonly Team[];
  /** The teams that an admin could join. */
  readonly otherTeams: readonly Team[];
}

/** What a page opens the editor with. */
export interface Opening {
  /** Tells this draft from the author's others. */
  readonly name: string;
  readonly author: Author;
  readonly draft: Draft;
  /** Not stated for a new contract. */
  readonly contract?: string;
  /** The proposal that is being revised. */
  readonly proposal?: string;
}

/** The input that previewing, proposing and revising share. */
export function candidateOf(draft: Draft, contract: string | undefined): Record<string, unknown> {
  const { source, migrationNote, declaredBreaks, baseVersion } = draft;
  return { source, summary: draft.summary.trim(), migrationNote, declaredBreaks, baseVersion, contract };
}
