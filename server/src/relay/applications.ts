export interface Application {
  title: string;
  /** CAM and modelling are chosen apart. */
  role: "model" | "cam";
  /** Whether the embedded kernel may make the edits that this host cannot. */
  borrows: boolean;
  /** How its documents' file names end, the usual way first. */
  extensions: string[];
  /** The formats that the application itself writes. */
  exports: string[];
}

export const EMBEDDED = "embedded";

export const APPLICATIONS: Record<string, Application> = {
  sketchup: {
    title: "SketchUp",
    role: "model",
    borrows: true,
    extensions: ["skp"],
    exports: ["skp", "dae", "kmz", "3ds", "dwg", "fbx", "ifc", "wrl", "xsi"],
  },
  rhino: { title: "Rhino", role: "model", borrows: true, extensions: ["3dm"], exports: [] },
  solidworks: { title: "SolidWorks", role: "model", borrows: false, extensions: ["sldprt", "sldasm"], exports: [] },
  mastercam: { title: "Mastercam", role: "cam", borrows: false, extensions: ["mcam"], exports: [] },
  [EMBEDDED]: { title: "The embedded kernel", role: "model", borrows: false, extensions: ["cadrelay"], exports: [] },
};

/** A host that someone else wrote needs no row here. */
export const applicationOf = (name: string): Application =>
  Object.hasOwn(APPLICATIONS, name)
    ? APPLICATIONS[name]
    : { title: name, role: "model", borrows: true, extensions: [name], exports: [] };
