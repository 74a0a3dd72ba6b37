import { type Map as MapLibre, Marker } from "maplibre-gl";
import { type JSX, onCleanup } from "solid-js";

export function PlaceMarker(props: { map: MapLibre; at: [number, number] }): JSX.Element {
  const element = (<div class="place-marker" role="img" aria-label="Marked place" />) as HTMLElement;
  const marker = new Marker({ element }).setLngLat(props.at).addTo(props.map);
  onCleanup(() => marker.remove());
  return null;
}
