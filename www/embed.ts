import { MarginLab } from "./element/element.js";

// The build puts host/gate.ts ahead of this, which checks that it can be defined.
customElements.define("margin-lab", MarginLab);
