import { _decorator, Component } from 'cc';
import * as components from '../index.js';
import { loadLibrary } from '../library.js';
import { report } from '../members.js';
import type * as ExamplePart from '../parts/example.js';

const { ccclass, menu } = _decorator;

/**
 * Add this to an empty node under a Canvas, and press Play. Its code is in the extension's source/example.ts.
 * 把本组件加到 Canvas 下的空节点上，点击预览。代码见扩展中的 source/example.ts。
 */
@ccclass('MiniwitsExample')
@menu('Miniwits/Example')
export class MiniwitsExample extends Component {
  protected override start(): void {
    loadLibrary()
      .then((library) => {
        if (this.isValid) this.node.addComponent(library.part<typeof ExamplePart>('example', components).Example);
      })
      .catch((problem) => this.isValid && report(this, problem));
  }
}
