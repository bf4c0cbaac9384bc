#!/usr/bin/env node
import { loadChunk } from "./chunks.ts";

await (loadChunk("main.cjs") as typeof import("./cli/main.ts")).main();
