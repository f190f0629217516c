// Creator generates this module for each project. These are the constants used here.
declare module 'cc/env' {
  export const EDITOR: boolean;
  export const WECHAT: boolean;
  export const BYTEDANCE: boolean;
}
