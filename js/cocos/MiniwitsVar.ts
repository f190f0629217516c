import { _decorator } from 'cc';

const { ccclass, property } = _decorator;

/** An agent's own value for one of its brain's variables. */
@ccclass('MiniwitsVar')
export class MiniwitsVar {
  @property({ tooltip: 'Such as hp or sightRange. 变量名，如 hp、sightRange。' })
  name = '';

  @property({ tooltip: 'Its value when the agent joins. 加入世界时的初始值。' })
  value = 0;
}
