// What gl.js and the build leave in the global scope, and the messages of src/host/web/messages.rs.

declare const importObject: { env: Record<string, unknown> };
declare const gl: WebGLRenderingContext;
declare function init_webgl(version: number): void;
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: Exports;
declare const WORKER_SCRIPT: string;

interface Exports {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
  wildgrid_inbox(length: number): number;
  wildgrid_hear(headLength: number): void;
  wildgrid_work(): number;
  wildgrid_frame_due(): number;
  wildgrid_labour(routine: number, briefLength: number): void;
}

type Bytes = Uint8Array<ArrayBuffer>;
/** Left, top, width and height, in the browser's pixels. */
type Box = [number, number, number, number];

interface Control {
  id: string;
  role: string;
  name: string;
  value: string | null;
  on: boolean | null;
  enabled: boolean;
  place: Box;
}

/** What the program says, by its kind. */
interface Said {
  drawn: { cursor: string; caret: Box | null; spoken: string[]; controls: Control[] | null };
  copy: { text: string };
  full_screen: { on: boolean };
  pick: { endings: string[]; many: boolean };
  pick_folder: object;
  download: { name: string };
  store: { name: string };
  discard: { name: string; stamp: number };
  persist: object;
  send: { task: number; routine: number; lengths: number[] };
  recall: { task: number };
  report: object;
  fault: { cause: string };
}
