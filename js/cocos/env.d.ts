// Creator generates this module for each project. This is the constant used here.
declare module 'cc/env' {
  export const EDITOR: boolean;
}
