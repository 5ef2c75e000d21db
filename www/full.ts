/** The embed, and what few pages need: all of TeX, the gradebook, and SCORM. */
import temml from "temml";
import "./embed.js";
import { reportToCourseSystem } from "./element/scorm.js";
import { extras } from "./lessons/extras.js";
import { SCORM_MARK, scormPackage } from "./share/scorm.js";
import { ClassGradebook } from "./shell/dialogs/gradebook.js";

extras.typeset = (tex) => {
  const holder = document.createElement("span");
  try {
    temml.render(tex, holder, { throwOnError: true, wrap: "tex" });
    return holder;
  } catch {
    return null;
  }
};
extras.scormPackage = scormPackage;
extras.gradebook = (desk) => new ClassGradebook(desk);

const packaged = document.querySelector("margin-lab");
if (packaged?.hasAttribute(SCORM_MARK)) packaged.whenReady(() => reportToCourseSystem(packaged));
