import { MarginLab } from "./element/element.js";

// The script may be included twice.
if (!customElements.get("margin-lab")) customElements.define("margin-lab", MarginLab);
