import type { Geometry } from "geojson";
import { Failure } from "../engine/failure.ts";
import type { Project } from "../project/project.ts";
import type { Dataset } from "../workspace/dataset.ts";
import { type Folder, holdsDrawings } from "../workspace/folder.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { DrawnKind } from "./tiles/drawn-geometry.ts";

/** Keeps what is drawn on the map as datasets, in a folder of the browser's own storage. */
export class Drawings {
  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
    private readonly openFolder: () => Promise<Folder>,
  ) {}

  has({ path }: Dataset): boolean {
    const place = this.workspace.locate(path);
    return place !== undefined && holdsDrawings(place.mount.folder);
  }

  /** Shows it too, and makes it what "this area" means. */
  async save(kind: DrawnKind, geometries: readonly Geometry[]): Promise<Dataset> {
    const { workspace, project } = this;
    const mounted = () => workspace.state.mounts.find((mount) => holdsDrawings(mount.folder));
    const folder = mounted()?.folder ?? (await this.openFolder());
    const taken = new Set([
      ...(await folder.list()).keys(),
      ...workspace.state.datasets.map(({ name }) => `${name}.geojson`),
    ]);
    let file = `drawn_${kind}.geojson`;
    for (let number = 2; taken.has(file); number++) file = `drawn_${kind}_${number}.geojson`;
    const features = geometries.map((geometry, at) => ({ type: "Feature", properties: { number: at + 1 }, geometry }));
    await folder.write(file, new Blob([JSON.stringify({ type: "FeatureCollection", features })]));
    await workspace.open(folder);
    const dataset = workspace.dataset(`${mounted()?.prefix}${file}`);
    if (!dataset) throw new Failure(`${file} was saved, but could not be read. The Data list says why.`);
    project.show(dataset);
    project.drawn = dataset.id;
    return dataset;
  }

  async delete(dataset: Dataset): Promise<void> {
    const { workspace, project } = this;
    if (!this.has(dataset)) return;
    const { mount, inner } = workspace.locate(dataset.path)!;
    await mount.folder.remove(inner);
    project.remove(dataset.id);
    if (project.drawn === dataset.id) project.drawn = undefined;
    await workspace.refresh();
  }
}
