/**
 * Works round a fault in `npm install -g <git URL>`. To build the package, npm runs `npm install` in a temporary
 * clone, but passes `-g` on, which links that clone into the global folder. The built package is then unpacked
 * through the link and deleted with the clone. Putting a real folder back gives it somewhere to stay.
 */
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const clone = realpathSync(".");
const prefix = process.env.npm_config_global_prefix;

if (prefix && basename(clone).startsWith("git-clone")) {
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/mapsay");
  if (existsSync(installed) && realpathSync(installed) === clone) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
