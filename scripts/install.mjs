// node scripts/install.mjs PART …: installs the tools of those parts of the tests. `npm test` runs it beside the build.
import { ensureGenerators, ensurePython, ensureWebKit } from "./setup-hosts.mjs";
import { ensureBrowser } from "./setup.mjs";

const needs = (...parts) => parts.some((part) => process.argv.includes(part));

if (needs("chromium", "package", "git-install", "notebook", "sites")) await ensureBrowser("chromium");
if (needs("firefox", "engines")) await ensureBrowser("firefox");
if (needs("engines")) ensureWebKit();
const groups = ["lint", "notebook", "sites"].filter((part) => needs(part));
if (groups.length > 0) ensurePython(...groups);
if (needs("sites")) ensureGenerators();
