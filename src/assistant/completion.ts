import type { Workspace } from "../workspace/workspace.ts";
import { namesIn } from "./shell.ts";

/** The whole lines that Tab can make of a line, by completing the dataset or folder name at its end. */
export function completions(line: string, workspace: Workspace): string[] {
  const { datasets, directory } = workspace.state;
  const names = /^(cd|ls)\s/i.test(line)
    ? namesIn(workspace, directory)
        .filter((name) => name.endsWith("/"))
        .map((name) => ({ whole: name, starts: [name] }))
    : datasets.map(({ id, name }) => ({ whole: id, starts: [id, name] }));
  // Names can hold spaces, so the longest ending that fits is taken.
  for (const { index } of line.matchAll(/(?<!\S)\S/g)) {
    const typed = line.slice(index).toLowerCase();
    const found = names.filter(({ starts }) => starts.some((start) => start.toLowerCase().startsWith(typed)));
    if (found.length > 0)
      return found.map(({ whole }) => line.slice(0, index) + whole).filter((whole) => whole !== line);
  }
  return [];
}
