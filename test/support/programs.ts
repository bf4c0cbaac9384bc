// In plain JavaScript, since `npm run soak` uses them too.
export { findProgram, freePort } from "./programs.js";
