import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { openRepository, type Repository } from "../git/base";
import { readSettings, SETTINGS_FILE, type Settings } from "./settings";

/** A producer's repository, or its own folder of a larger one. Paths are relative to the repository's root. */
export interface Project extends Repository {
  /** The folder that holds the settings, and that their paths start from. */
  readonly home: string;
  readonly settings: Settings;
  /** The files and folders that hold contracts. */
  readonly paths: readonly string[];
  /** Whether the command line named them. */
  readonly named: boolean;
}

const DEFAULT_FOLDER = "contracts";
const MISNAMED = ["countersign.yml", ".countersign.yaml", ".countersign.yml"];

export function openProject(named: readonly string[]): Project {
  const repository = openRepository(process.cwd());
  const { root } = repository;
  const here = inRepository(root, ".");
  const holds = (name: string) => (folder: string) => existsSync(join(root, folder, name));
  const home = foldersUpFrom(here).find(holds(SETTINGS_FILE)) ?? [here].find(holds(DEFAULT_FOLDER)) ?? ".";

  const file = posix.join(home, SETTINGS_FILE);
  const misnamed = holds(SETTINGS_FILE)(home) ? undefined : MISNAMED.find((name) => holds(name)(home));
  if (misnamed)
    throw new Error(`${posix.join(home, misnamed)}: The settings are read from ${SETTINGS_FILE}. Rename it.`);
  const settings = holds(SETTINGS_FILE)(home) ? readSettings(file, readFileSync(join(root, file))) : {};
  const paths = named.length > 0 ? named.map((path) => inRepository(root, path)) : contractPaths(root, home, settings);
  return { ...repository, home, settings, paths, named: named.length > 0 };
}

export function contractPaths(root: string, home: string, { contracts }: Settings): string[] {
  return (contracts?.length ? contracts : [DEFAULT_FOLDER]).map((path) => inRepository(root, join(root, home, path)));
}

/** A path as git spells it; undefined if it lies outside the repository. */
export function gitPath(root: string, path: string): string | undefined {
  const absolute = resolve(path);
  const inside = relative(realpathSync(root), throughLinks(absolute));
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? undefined : inside.replaceAll(sep, "/") || ".";
}

function throughLinks(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(throughLinks(dirname(path)), basename(path));
}

export function inRepository(root: string, path: string): string {
  const inside = gitPath(root, path);
  if (inside === undefined) throw new Error(`${path} is outside the repository at ${root}.`);
  return inside;
}

/** A folder and its parents, the root (`.`) last. */
export function foldersUpFrom(folder: string): string[] {
  return folder === "." ? ["."] : [folder, ...foldersUpFrom(posix.dirname(folder))];
}

export function isUnder(path: string, file: string): boolean {
  return path === "." || file === path || file.startsWith(`${path}/`);
}
