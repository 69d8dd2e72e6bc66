import type { Dated } from "@/lib/gate/notice";
import { decodeText } from "@/lib/formats/decode";
import { isFile, readRevisions } from "../git/files";
import { revisionsUpTo } from "../git/log";
import { mayHoldContract, readFiled, type Filed } from "./contracts";
import { isUnder, type Project } from "./project";

/** The states that some contracts have had up to a commit, by id and newest first. */
export function historyOf(project: Project, commit: string, contracts: readonly Filed[]): Map<string, Dated[]> {
  const { root, paths } = project;
  const history = new Map(contracts.map(({ contract }): [string, Dated[]] => [contract.id, []]));
  if (contracts.length === 0) return history;
  const files = new Set(contracts.map(({ file }) => file));
  const outside = [...files].filter((file) => !paths.some((path) => isUnder(path, file)));
  // A file that is gone may be where one of them used to stand.
  const revisions = revisionsUpTo(root, commit, [...paths, ...outside]).filter(
    ({ file }) => files.has(file) || (mayHoldContract(project, file) && !isFile(root, file)),
  );
  const contents = readRevisions(root, revisions);
  for (const [index, { file, at }] of revisions.entries()) {
    for (const { contract } of readFiled(file, decodeText(contents[index] ?? Buffer.of())).contracts) {
      history.get(contract.id)?.push({ contract, publishedAt: at });
    }
  }
  return history;
}
