// The models and patterns of the lesson, which are built into the site.

const FOLDER = "../../../examples/lesson/";
const FILES = import.meta.glob<string>("../../../examples/lesson/**/*.yaml", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const lessonFile = (name: string): string | undefined => FILES[FOLDER + name];
