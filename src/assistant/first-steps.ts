import { overlaps } from "../engine/box.ts";
import type { Project } from "../project/project.ts";
import type { Dataset } from "../workspace/dataset.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Conversation } from "./conversation.ts";

/** A few requests that work on the user's own data. */
export function suggestRequests(datasets: readonly Dataset[]): string[] {
  const placed = datasets.filter((dataset) => dataset.bounds);
  const words = ({ name, id }: Dataset) => (datasets.filter((other) => other.name === name).length > 1 ? id : name);
  const small =
    placed.find(({ geometry }) => geometry === "line" || geometry === "point") ??
    placed.find(({ geometry }) => geometry);
  const subject = placed.find(({ raster }) => raster) ?? small;
  const area = placed.find(
    (other) => other.geometry === "polygon" && other !== subject && overlaps(other.bounds!, subject!.bounds!),
  );
  return [
    datasets[0] && `describe ${words(subject ?? datasets[0])}`,
    small && `buffer ${words(small)} by 100 m`,
    subject && area && `clip ${words(subject)} to ${words(area)}`,
    subject && `reproject ${words(subject)} to the local UTM zone`,
  ].filter((request) => request !== undefined);
}

/** The one click is the consent: the plan writes only to the sample's own folder in the browser's storage. */
export async function trySample(
  prefix: string,
  workspace: Workspace,
  project: Project,
  conversation: Conversation,
): Promise<void> {
  project.show(workspace.dataset(`${prefix}tube_lines.geojson`)!);
  await conversation.submit("buffer the tube lines by 800 m and remove that from the boroughs");
  if (conversation.proposed) await conversation.accept(conversation.proposed);
}
