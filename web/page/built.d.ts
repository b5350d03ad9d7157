// What bundle.ts writes into the script.

declare const CATALOGUE: import("../generated/wreck.js").Catalogue;
declare const WORKER_SCRIPT: string;
