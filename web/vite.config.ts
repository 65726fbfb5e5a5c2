import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { stepsOf } from "./src/lesson/steps.ts";

const root = resolve(import.meta.dirname, "..");
const target = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
const outDir = join(target, "web");

/** A browser has no PuLP, so the lesson's own commands write its LP files here. */
const attempts: Plugin = {
  name: "attempts",
  resolveId: (id) => (id === "virtual:attempts" ? `\0${id}` : null),
  load(id) {
    if (id !== "\0virtual:attempts") return null;
    const [cwd, files] = [mkdtempSync(join(tmpdir(), "lesson-")), {} as Record<string, string>];
    cpSync(join(root, "examples/lesson"), cwd, { recursive: true });
    const parts = stepsOf(readFileSync(join(root, "docs/lesson.md"), "utf8")).flatMap(
      ({ parts }) => parts,
    );
    for (const { line } of parts.flatMap((part) => ("commands" in part ? part.commands : []))) {
      if (line.includes("python3")) execSync(line.split(" && bezzel")[0], { cwd });
      const graded = /bezzel grade \S+ (\S+)$/.exec(line)?.[1];
      if (graded) files[line] = readFileSync(join(cwd, graded), "utf8");
    }
    rmSync(cwd, { recursive: true });
    return `export default ${JSON.stringify(files)};`;
  },
};

const offline: Plugin = {
  name: "offline",
  closeBundle() {
    const entries = readdirSync(outDir, { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .sort();
    const hash = paths.reduce(
      (hash, path) => hash.update(readFileSync(path)),
      createHash("sha256"),
    );
    const files = paths.map((path) => `./${relative(outDir, path)}`.replace("index.html", ""));
    const head = `const FILES = ${JSON.stringify(files)};\nconst VERSION = "${hash.digest("hex")}";\n`;
    writeFileSync(
      join(outDir, "offline.js"),
      head + readFileSync(join(root, "web/build/offline.js")),
    );
  },
};

export default defineConfig({
  base: "./",
  plugins: [attempts, offline],
  resolve: {
    alias: [
      {
        find: /^bezzel\.wasm/,
        replacement: join(target, "wasm/wasm32-unknown-unknown/release/bezzel_web.wasm"),
      },
    ],
  },
  oxc: { jsx: { importSource: "preact" } },
  worker: { format: "es" },
  build: {
    outDir,
    emptyOutDir: true,
    license: { fileName: "licences-of-scripts.txt" },
    chunkSizeWarningLimit: 1000,
  },
});
