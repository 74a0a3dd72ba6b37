declare module "gdal3.js/build/package/gdal3WebAssembly.js" {
  export default function createModule(settings: object): Promise<unknown>;
}
