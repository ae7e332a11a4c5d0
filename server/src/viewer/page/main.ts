import "./no-eval.ts";
import {
  App,
  applyDocumentTheme,
  applyHostStyleVariables,
  type McpUiHostContext,
  type McpUiToolResultNotification,
} from "@modelcontextprotocol/ext-apps";
import type { SceneHead } from "../contract.ts";
import { Orbit } from "./orbit.ts";
import { overlayOf } from "./overlay.ts";
import { painterOf } from "./painter.ts";

interface Reply {
  document: string;
  scene?: string;
  violations?: { entity: string; message: string }[];
}

const ZOOM_STEP = 1.4;

const app = new App({ name: "cadrelay", version: "1" });
const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const picture = part("picture") as HTMLImageElement;
let current = new AbortController();

function show(what: "model" | "picture" | "nothing", status: string): void {
  part("stage").hidden = part("controls").hidden = what !== "model";
  picture.hidden = what !== "picture" || !picture.src;
  part("status").textContent = status;
}

async function fetchScene(uri: string): Promise<{ head: SceneHead; bytes: Uint8Array }> {
  const read = async (uri: string): Promise<string> => {
    const [content] = (await app.readServerResource({ uri })).contents;
    return "text" in content ? content.text : atob(content.blob);
  };
  const head: SceneHead = JSON.parse(await read(uri));
  let binary = "";
  for (let page = 0; page < head.pages; page++) binary += await read(`${uri}/${page}`);
  return { head, bytes: new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index)) };
}

async function showModel(uri: string | undefined, signal: AbortSignal): Promise<void> {
  if (!uri) throw new Error("The model is too large for the 3D view.");
  const gl = canvas.getContext("webgl2", { antialias: false });
  if (!gl) throw new Error("The 3D view needs WebGL, which is off or missing here.");
  const { head, bytes } = await fetchScene(uri).catch(() => {
    throw new Error("The 3D view could not be loaded. Ask for a new picture to turn the model.");
  });
  if (signal.aborted) return;
  const layers = [painterOf(gl, head, bytes), overlayOf(part("stage"), head.marks)];
  let frame = 0;
  const redraw = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      for (const draw of layers) draw(orbit);
    });
  };
  const orbit = new Orbit(canvas, head.from, redraw, signal);
  part("in").onclick = () => orbit.zoomBy(ZOOM_STEP);
  part("out").onclick = () => orbit.zoomBy(1 / ZOOM_STEP);
  part("reset").onclick = () => orbit.reset();
  window.onresize = redraw;
  part("caption").textContent = head.caption;
  show("model", "");
}

function onResult({ content, isError }: McpUiToolResultNotification["params"]): void {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const text = content.find((each) => each.type === "text")?.text ?? "{}";
  if (isError) {
    show("nothing", text);
    return;
  }
  const image = content.find((each) => each.type === "image");
  if (image) picture.src = `data:image/png;base64,${image.data}`;
  show("picture", "");
  const reply: Reply = JSON.parse(text);
  part("name").textContent = reply.document;
  const items = (reply.violations ?? []).map(({ entity, message }) =>
    Object.assign(document.createElement("li"), { textContent: `${entity}: ${message}` }),
  );
  part("violations").replaceChildren(...items);
  showModel(reply.scene, signal).catch((error: Error) => signal.aborted || show("picture", error.message));
}

function onContext({ theme, styles }: McpUiHostContext = {}): void {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

// A browser takes the oldest WebGL contexts back when a long chat has many.
canvas.addEventListener("webglcontextlost", () => show("picture", ""));
app.addEventListener("toolresult", onResult);
app.addEventListener("toolcancelled", () => show("nothing", "Cancelled."));
app.addEventListener("hostcontextchanged", onContext);
void app.connect().then(() => onContext(app.getHostContext()));
