import { booleanOperation } from "./model/boolean-operation.ts";
import { build } from "./model/build.ts";
import { captureView } from "./model/capture-view.ts";
import { copyComponent } from "./model/copy-component.ts";
import { createComponent } from "./model/create-component.ts";
import { createShape } from "./model/create-shape.ts";
import { curves } from "./model/curves.ts";
import { deleteComponent } from "./model/delete-component.ts";
import { documents } from "./model/documents.ts";
import { chamferEdges, filletEdges } from "./model/edges.ts";
import { evalRuby } from "./model/eval-ruby.ts";
import { exportScene } from "./model/export-scene.ts";
import { getCallResult } from "./model/get-call-result.ts";
import { getModel, getSelection } from "./model/get-model.ts";
import { importFile } from "./model/import-file.ts";
import { listHosts } from "./model/list-hosts.ts";
import { measure } from "./model/measure.ts";
import { modifySolid } from "./model/modify-solid.ts";
import { organize } from "./model/organize.ts";
import { present } from "./model/present.ts";
import { selectHost } from "./model/select-host.ts";
import { setMaterial } from "./model/set-material.ts";
import { stretch } from "./model/stretch.ts";
import { transformComponent } from "./model/transform-component.ts";
import { undo } from "./model/undo.ts";
import { createHoles } from "./parts/create-holes.ts";
import { cutList } from "./parts/cut-list.ts";
import { dfmCheck } from "./parts/dfm-check.ts";
import { exportStep } from "./parts/export-step.ts";
import { createDovetail, createFingerJoint, createHousedJoint, createMortiseTenon } from "./parts/joints.ts";
import { makePlateWithHoles } from "./parts/make-plate-with-holes.ts";
import type { Tool } from "./tool.ts";

export const TOOLSETS: Record<string, Tool[]> = {
  model: [
    listHosts,
    selectHost,
    getCallResult,
    documents,
    getModel,
    getSelection,
    measure,
    createComponent,
    booleanOperation,
    filletEdges,
    chamferEdges,
    createShape,
    curves,
    modifySolid,
    stretch,
    transformComponent,
    copyComponent,
    organize,
    deleteComponent,
    setMaterial,
    build(() => Object.values(TOOLSETS).flat()),
    undo,
    captureView,
    present,
    importFile,
    exportScene,
    evalRuby,
  ],
  parts: [
    makePlateWithHoles,
    createHoles,
    createFingerJoint,
    createDovetail,
    createMortiseTenon,
    createHousedJoint,
    cutList,
    dfmCheck,
    exportStep,
  ],
};
