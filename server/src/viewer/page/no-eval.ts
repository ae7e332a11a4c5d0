import { config } from "zod";

// zod tries eval when its first schema is made, which is before App's constructor forbids it.
config({ jitless: true });
