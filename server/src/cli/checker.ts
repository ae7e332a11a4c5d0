import { parentPort, workerData } from "node:worker_threads";
import { checkMesh } from "../engineering/dfm/check.ts";

// The entry of a thread that checks one large mesh.
parentPort?.postMessage(checkMesh(...(workerData as Parameters<typeof checkMesh>)));
