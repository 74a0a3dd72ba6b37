"""Makes the test files beside it, with programs other than Mapsay. Needs native GDAL, pyarrow and what it imports."""

import datetime
import os

import numpy as np
from osgeo import gdal

import geopandas
import openpyxl
import osmium
import shapely
from pmtiles.tile import Compression, TileType, zxy_to_tileid
from pmtiles.writer import Writer

gdal.UseExceptions()
os.chdir(os.path.dirname(os.path.abspath(__file__)))

# 40 by 24 cells, so that tiles of 16 are cut at both edges.
row, column = np.mgrid[0:24, 0:40]
colours = np.stack([4 * column + 20, 6 * row + 30, 200 - 2 * column - 2 * row])
heights = np.where((column == 3) & (row == 2), -9999, column + 100 * row)[None]


def tiff(name, cells, kind, *options):
    source = gdal.GetDriverByName("MEM").Create("", 40, 24, len(cells), kind)
    source.SetGeoTransform([500_000, 10, 0, 5_000_240, 0, -10])
    source.SetProjection("EPSG:32631")
    source.WriteArray(cells)
    if len(cells) == 1:
        source.GetRasterBand(1).SetNoDataValue(-9999)
    gdal.Translate(name, source, creationOptions=list(options))


TILED = ["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16"]
tiff("jpeg.tif", colours, gdal.GDT_Byte, "COMPRESS=JPEG", "JPEG_QUALITY=95", "BLOCKYSIZE=16")
tiff("jpeg-ycbcr.tif", colours, gdal.GDT_Byte, "COMPRESS=JPEG", "JPEG_QUALITY=95", "PHOTOMETRIC=YCBCR", *TILED)
tiff("webp.tif", colours, gdal.GDT_Byte, "COMPRESS=WEBP", "WEBP_LOSSLESS=YES", *TILED)
tiff("zstd-planes.tif", colours, gdal.GDT_Byte, "COMPRESS=ZSTD", "PREDICTOR=2", "INTERLEAVE=BAND", "BIGTIFF=YES")
tiff("zstd.tif", heights, gdal.GDT_Int16, "COMPRESS=ZSTD", "PREDICTOR=2", "ENDIANNESS=BIG", *TILED)
tiff("zstd-float.tif", heights, gdal.GDT_Float32, "COMPRESS=ZSTD", "PREDICTOR=3", "BLOCKYSIZE=16")
tiff("lerc.tif", np.where(heights < 0, np.nan, heights), gdal.GDT_Float32, "COMPRESS=LERC", *TILED)
tiff("lerc-zstd.tif", heights, gdal.GDT_Int16, "COMPRESS=LERC_ZSTD")
tiff("lzma.tif", heights, gdal.GDT_Int16, "COMPRESS=LZMA", "PREDICTOR=2")

wells = geopandas.GeoDataFrame(
    {"name": ["Źródło", None], "depth": [12.5, None], "dug": [datetime.date(1987, 6, 5), None]},
    geometry=[shapely.Point(500_000, 5_000_000, 7), None],
    crs=32631,
)
wells.to_parquet("wells.parquet", compression="zstd", write_covering_bbox=True)
wells.to_parquet("wells-geoarrow.parquet", geometry_encoding="geoarrow")

book = openpyxl.Workbook()
sheet = book.active
sheet.title = "Wells"
for cells in [
    ["Wells of the county"],
    [],
    ["Code", "Depth", "Dug", "Seen", "Dry"],
    [7, 12.5, datetime.date(1987, 6, 5), datetime.datetime(2024, 1, 31, 14, 30), True],
    [120, 1.234, datetime.date(2001, 2, 3), datetime.datetime(2024, 2, 1), False],
    ["Total", 13.734],
]:
    sheet.append(cells)
sheet["A4"].number_format = sheet["A5"].number_format = "00000"
book.create_sheet("Blank")
sums = book.create_sheet("Sums")
sums.append(["a", "b"])
sums.append([1, "=A2*2"])
book.save("wells.xlsx")

with osmium.SimpleWriter("village.osm.pbf", overwrite=True) as village:
    for item in osmium.FileProcessor("village.osm"):
        village.add(item)

# The north-east quarter of the world, in one colour.
tile = gdal.GetDriverByName("MEM").Create("", 256, 256, 3)
for band, value in enumerate([200, 100, 50]):
    tile.GetRasterBand(band + 1).Fill(value)
gdal.Translate("/vsimem/tile.png", tile)
with open("pictures.pmtiles", "wb") as file:
    archive = Writer(file)
    archive.write_tile(zxy_to_tileid(1, 1, 0), bytes(gdal.VSIGetMemFileBuffer_unsafe("/vsimem/tile.png")))
    bounds = {"min_lon_e7": 0, "min_lat_e7": 0, "max_lon_e7": 1_800_000_000, "max_lat_e7": 850_511_287}
    centre = {"center_zoom": 1, "center_lon_e7": 0, "center_lat_e7": 0}
    archive.finalize({"tile_type": TileType.PNG, "tile_compression": Compression.NONE, **bounds, **centre}, {})
