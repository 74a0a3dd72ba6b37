import type { Engine } from "../../engine/engine.ts";

export interface MbtilesFile {
  /** Rows count from the north. */
  add(zoom: number, column: number, row: number, tile: Uint8Array): void;
  finish(metadata: Record<string, string | number>): void;
}

export function createMbtiles({ sqlite }: Engine, path: string): MbtilesFile {
  const database = sqlite.create(path);
  database.exec(`
    CREATE TABLE metadata (name TEXT, value TEXT);
    CREATE TABLE tiles (zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB);
    CREATE UNIQUE INDEX tile_index ON tiles (zoom_level, tile_column, tile_row);
    BEGIN`);
  return {
    add(zoom, column, row, tile) {
      // MBTiles counts its rows from the south.
      database.exec("INSERT INTO tiles VALUES (?, ?, ?, ?)", { bind: [zoom, column, 2 ** zoom - 1 - row, tile] });
    },
    finish(metadata) {
      for (const [name, value] of Object.entries(metadata)) {
        database.exec("INSERT INTO metadata VALUES (?, ?)", { bind: [name, String(value)] });
      }
      database.exec("COMMIT");
      sqlite.close(database);
    },
  };
}
