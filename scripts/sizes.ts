import { catalogue } from "../server/src/tools/catalogue.ts";

const sizes = catalogue().map(({ listing }) => ({
  name: listing.name,
  bytes: Buffer.byteLength(JSON.stringify(listing)),
}));
for (const { name, bytes } of sizes) console.log(`${String(bytes).padStart(6)} ${name}`);
console.log(`${String(sizes.reduce((sum, { bytes }) => sum + bytes, 0)).padStart(6)} in ${sizes.length} tools`);
