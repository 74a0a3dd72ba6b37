import "@fontsource-variable/inter";
import "./styles/base.css";
import { render } from "solid-js/web";
import { App } from "./app.tsx";

render(() => <App />, document.querySelector("#app")!);
