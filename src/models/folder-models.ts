import { Failure } from "../engine/failure.ts";
import type { BrowserModel, GpuModel } from "./settings.ts";
import type { Place } from "./storage.ts";
import { CONFIG, webllmFiles } from "./webllm-files.ts";

/** A model found among the files of a chosen folder. */
export interface FolderModel {
  model: BrowserModel;
  /** Its files and where each goes. Fails if one is missing. */
  files(): Promise<{ file: File; place: Place }[]>;
}

/** Only a key in WebLLM's caches, never requested. WebLLM wants "/resolve/main/" in it, and no "localhost". */
const FOLDER_ADDRESS = "https://folder.invalid";
const GGUF_ENDING = /(?:-\d{5}-of-(\d{5}))?\.gguf$/i;

const folderOf = (file: File): string => file.webkitRelativePath.slice(0, -file.name.length);
const sizeOf = (files: File[]): number => files.reduce((sum, file) => sum + file.size, 0);

export function ggufModelName(fileName: string): string {
  return fileName.replace(GGUF_ENDING, "");
}

function ggufModels(files: File[]): FolderModel[] {
  // An mmproj file is the image encoder of another model.
  const ggufs = files.filter(({ name }) => GGUF_ENDING.test(name) && !/mmproj/i.test(name));
  const pathOf = (file: File): string => folderOf(file) + ggufModelName(file.name);
  return [...new Set(ggufs.map(pathOf))].map((path) => {
    const parts = ggufs.filter((file) => pathOf(file) === path);
    const name = ggufModelName(parts[0].name);
    return {
      model: { kind: "cpu", name, bytes: sizeOf(parts), files: parts.map((part) => part.name).toSorted() },
      async files() {
        const expected = Number(GGUF_ENDING.exec(parts[0].name)?.[1] ?? 1);
        if (parts.length < expected) {
          throw new Failure(`${name} has ${expected} parts, and the folder holds ${parts.length}. Add the others.`);
        }
        return parts.map((file) => ({ file, place: { gguf: file.name } }));
      },
    };
  });
}

function webllmModel(config: File, files: File[]): FolderModel {
  const beside = files.filter((file) => folderOf(file) === folderOf(config));
  const name = folderOf(config).split("/").at(-2) ?? "model";
  const library = beside.find((file) => file.name.endsWith(".wasm"));
  const weights = `${FOLDER_ADDRESS}/${encodeURIComponent(name)}/resolve/main/`;
  const model: GpuModel = {
    kind: "gpu",
    name,
    bytes: sizeOf(beside),
    weights,
    library: weights + encodeURIComponent(library?.name ?? "its .wasm model library"),
  };
  function find(wanted: string): File {
    const file = beside.find((candidate) => candidate.name === wanted);
    if (!file) throw new Failure(`${name} lacks ${wanted}. Put it beside ${CONFIG} and choose the folder again.`);
    return file;
  }
  return {
    model,
    async files() {
      const needed = await webllmFiles(model, (wanted) => find(wanted).text());
      return needed.map((entry) => ({ file: find(entry.name), place: entry.place }));
    },
  };
}

export function findModels(files: File[]): FolderModel[] {
  const configs = files.filter(({ name }) => name === CONFIG);
  return [...ggufModels(files), ...configs.map((config) => webllmModel(config, files))];
}
