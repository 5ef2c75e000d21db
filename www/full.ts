/** The embed, and what few pages need: all of TeX, the gradebook, SCORM, tables and QR codes. */
import temml from "temml";
import "./embed.js";
import { reportToCourseSystem } from "./element/scorm.js";
import { extras } from "./lessons/extras.js";
import { shareExtras } from "./share/extras.js";
import { qrCodeOf } from "./share/qr-code.js";
import { SCORM_MARK, scormPackage } from "./share/scorm.js";
import { TableImport } from "./share/table-import.js";
import { dataPages } from "./shell/dialogs/data.js";
import { ClassGradebook } from "./shell/dialogs/gradebook.js";
import { tablePreview } from "./shell/dialogs/table-preview.js";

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
shareExtras.openTable = (name, bytes) => new TableImport(name, bytes);
shareExtras.qrCodeOf = qrCodeOf;
dataPages.table = tablePreview;

const packaged = document.querySelector("margin-lab");
if (packaged?.hasAttribute(SCORM_MARK)) packaged.whenReady(() => reportToCourseSystem(packaged));
