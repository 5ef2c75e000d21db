/** The page's half of the notebook widget, for anywidget. The other half is tools/python/margin_lab/_widget.py. */
import type { MarginLabElement, Model, Scene } from "../element/public.js";

interface Traits {
  /** Empty until the page has sent the example that it opened. */
  scene: Scene | Record<string, never>;
  model: Model | null;
  problem: string | null;
  _attributes: Record<string, string>;
  _revision: number;
  /** The revision that a message answers, and a number that makes each message carry it. */
  _answers: [number, number];
}

interface Kernel {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  on(event: `change:${keyof Traits}`, listener: () => void): void;
  off(event: `change:${keyof Traits}`, listener: () => void): void;
}

/** A drag edits the scene in every frame, which is more than a kernel should be told. */
const SEND_EVERY_MS = 100;

/** JupyterLab's theme is its own setting, and not the system's. */
function followTheme(lab: HTMLElement): MutationObserver {
  const follow = (): void => {
    const isLight = document.body.dataset.jpThemeLight;
    if (isLight) lab.setAttribute("theme", isLight === "true" ? "light" : "dark");
  };
  const observer = new MutationObserver(follow);
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  follow();
  return observer;
}

function connect(lab: MarginLabElement, kernel: Kernel): () => void {
  /** As JSON: the kernel's scene when it was last shown or sent, and the element's at that time. */
  const agreed = { kernel: "{}", element: "" };
  let problem: string | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const send = (): void => {
    timer = undefined;
    const { scene } = lab;
    const text = JSON.stringify(scene);
    if (text !== agreed.element) {
      agreed.kernel = agreed.element = text;
      problem = null;
      kernel.set("scene", scene);
    }
    // Only what changes is sent, and the kernel may have dropped the last model.
    kernel.set("model", null);
    kernel.set("model", problem === null ? lab.model : null);
    kernel.set("problem", problem);
    kernel.set("_answers", [kernel.get("_revision"), Math.random()]);
    kernel.save_changes();
  };
  const sendSoon = (): void => void (timer ??= setTimeout(() => lab.whenReady(send), SEND_EVERY_MS));
  const show = (): void => {
    const text = JSON.stringify(kernel.get("scene"));
    if (text === agreed.kernel) return;
    try {
      lab.scene = kernel.get("scene") as Scene;
      problem = null;
    } catch (error) {
      problem = (error as Error).message;
    }
    agreed.kernel = text;
    agreed.element = JSON.stringify(lab.scene);
  };
  const follow = (): void => lab.whenReady(show);
  // An element that is out of sight solves only for someone who waits.
  const answer = (): void => void lab.settled().then(sendSoon);

  lab.addEventListener("scenechange", sendSoon);
  lab.addEventListener("solved", sendSoon);
  kernel.on("change:scene", follow);
  kernel.on("change:_revision", answer);
  follow();
  answer();
  return () => {
    clearTimeout(timer);
    kernel.off("change:scene", follow);
    kernel.off("change:_revision", answer);
  };
}

function render({ model: kernel, el }: { model: Kernel; el: HTMLElement }): () => void {
  const lab = document.createElement("margin-lab");
  const attributes = kernel.get("_attributes");
  for (const [name, value] of Object.entries(attributes)) lab.setAttribute(name, value);
  const theme = "theme" in attributes ? undefined : followTheme(lab);
  // Otherwise a digit or a letter that is meant for the plot would also change or delete the cell.
  el.dataset.lmSuppressShortcuts = "true";
  for (const type of ["keydown", "paste"]) el.addEventListener(type, (event) => event.stopPropagation());
  el.append(lab);
  const disconnect = connect(lab, kernel);
  return () => {
    theme?.disconnect();
    disconnect();
  };
}

export default { render };
