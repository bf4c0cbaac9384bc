// Runs before each test file. Files share a process, so that vitest and the SDKs load once, but none of our modules' state.
import { vi } from "vitest";

vi.resetModules();
