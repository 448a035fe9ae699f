// What `build.ts` supplies to the bundles.
declare const ROWCALL_VERSION: string;

declare module "embedded:worker" {
  const source: string;
  export default source;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.toml" {
  const text: string;
  export default text;
}
