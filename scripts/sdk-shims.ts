// Takes the place of the SDK's Node shims in the bundle. Those load Ajv at start-up, for a validator that only
// elicitation uses; this is the SDK's own small one.
export { default as process } from "node:process";
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from "@modelcontextprotocol/server/validators/cf-worker";
