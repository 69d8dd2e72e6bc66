// Installs and builds what is missing. As `prepare`, npm runs it when it installs Countersign from a git URL.
import { buildIfNeeded, installIfNeeded } from "./prepare.mjs";

installIfNeeded();
buildIfNeeded();
