import type { Material } from "#protocol/entities";
import { HostError } from "#protocol/errors";
import { keep, type OcShape, oc, scoped } from "./runtime.ts";
import { compoundOf, usesOf } from "./topology.ts";

/** In the kernel's own memory, not on disk. */
const FILE = "/exchange.step";

/** A file's solids in millimetres, without its annotation. One that has no solids gives its surfaces. */
export function readStep(text: string): OcShape[] {
  const start = text.search(/ISO-10303-21\s*;/i);
  if (start < 0) throw new HostError("FAILED", "This is not a STEP file: it does not begin with ISO-10303-21.");
  if (!/END-ISO-10303-21/i.test(text)) {
    throw new HostError(
      "FAILED",
      "The STEP file is cut short: it has no END-ISO-10303-21. Export or download it again.",
    );
  }
  const whole = scoped(() => {
    oc.FS.writeFile(FILE, text.slice(start));
    const reader = keep(new oc.STEPControl_Reader());
    const status = reader.ReadFile(FILE);
    oc.FS.unlink(FILE);
    if (status !== "IFSelect_RetDone")
      throw new HostError("FAILED", "The STEP file is damaged: its text does not parse.");
    reader.TransferRoots(keep(new oc.Message_ProgressRange()));
    return keep(reader.OneShape());
  });
  const solids = whole.IsNull() ? [] : usesOf(whole, "Solid");
  const declared = text.match(/=\s*(MANIFOLD_SOLID_BREP|BREP_WITH_VOIDS)\s*\(/gi)?.length ?? 0;
  if (solids.length < declared) {
    throw new HostError("FAILED", `The STEP file is damaged: only ${solids.length} of its ${declared} solids close.`);
  }
  if (solids.length) return solids;
  if (whole.IsNull() || !usesOf(whole, "Face").length) {
    throw new HostError("FAILED", "The STEP file holds no solid or surface.");
  }
  return [compoundOf(usesOf(whole, "Face"))];
}

/** AP242 in millimetres, with names and colours. */
export function writeStep(parts: { shape: OcShape; name: string; material?: Material }[]): string {
  return scoped(() => {
    const text = (value: string) => keep(new oc.TCollection_ExtendedString(value, true));
    const document = keep(new oc.TDocStd_Document(text("XmlOcaf")));
    oc.XCAFDoc_ShapeTool.SetAutoNaming(false);
    const shapes = keep(oc.XCAFDoc_DocumentTool.ShapeTool(keep(document.Main())));
    const colours = keep(oc.XCAFDoc_DocumentTool.ColorTool(keep(document.Main())));
    for (const { shape, name, material } of parts) {
      const label = keep(shapes.AddShape(shape, false, true));
      keep(oc.TDataStd_Name.Set(label, text(name)));
      const colour = keep(new oc.Quantity_Color());
      if (material?.color && oc.Quantity_Color.ColorFromHex(material.color, colour)) {
        colours.SetColor(label, colour, "XCAFDoc_ColorSurf");
      }
    }
    // The writer declares its settings when it is first made, and reads the schema when it is made.
    keep(new oc.STEPCAFControl_Writer());
    oc.Interface_Static.SetCVal("write.step.schema", "AP242DIS");
    const writer = keep(new oc.STEPCAFControl_Writer());
    if (!writer.Perform(document, FILE, keep(new oc.Message_ProgressRange()))) {
      throw new HostError("FAILED", "The kernel could not write this geometry as STEP.");
    }
    const written = Buffer.from(oc.FS.readFile(FILE)).toString();
    oc.FS.unlink(FILE);
    return written;
  });
}
