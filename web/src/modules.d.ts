/** The file that each `grade` command of the lesson is given, by the command's line. */
declare module "virtual:attempts" {
  const attempts: Record<string, string>;
  export default attempts;
}
