// The words of the brain reference in each language. English comes from the schema, and Chinese from the brain editor.
import { transformSync } from 'esbuild';
import { read } from './pages.mjs';

const { code } = transformSync(read('js/editor/words/chinese-help.ts'), { loader: 'ts' });
const { CHINESE_HELP } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/** The types that the editor does not describe. */
const CHINESE_TYPES = {
  Brain: '大脑的顶层字段。',
  Coordinates: '写成对象的点。',
  SpotCoordinates: '写成对象的、位于某一层的点。',
  Consideration: '把一个输入缩放到 0 到 1 之间，并用曲线调整。',
  SensesDefinition:
    '单位如何察觉敌人、选择目标。`sightRange`、`hearing` 和 `touch` 都不设时，它直接知道最近的敌人在哪里。',
  SkillDefinition: '有时序的攻击。时间都以秒计，默认为 0。',
  StateDefinition: '一个状态。它可以有 `do`，或者有自己的 `states`，也可以都没有。',
  SteeringBehavior: '作用于单位速度的一个力。省略的长度会按单位的速度推算。',
  SteeringDefinition: '一组转向行为，以及它们的混合方式。',
  TreeDefinition: '可以由 `Subtree` 节点按名字使用的节点。',
  TunableRange: '调参时变量可以取的值。',
  AnyExpression: '任意类型的常量或表达式。符号要写在单引号里：`"\'angry\'"`。',
  BooleanExpression: 'true、false，或 `"hp < 20"` 这样的表达式。',
  DurationExpression: '秒数：数值、表达式，或表示随机时长的 `[最短, 最长]`。',
  FactTest: '事实必须等于的值，或 `">= 1"` 这样的比较。',
  FactValue: '事实的新值。',
  InitialValue: '变量的初始值，它决定变量的类型：数值、布尔值、符号、点，或表示单位的 null。',
  InputExpression: '数值、布尔值，或结果为它们的表达式。',
  NumberExpression: '数值，或 `"self.speed * 2"` 这样的表达式。',
  ParamsLiteral: '任意 JSON 对象，会原样传给游戏的处理函数。',
  PlaceExpression: '一个点，或 `"target"`、`"home"`、`"lastKnown"`、`"self"`、点变量、单位变量之一。',
  PointLiteral: '一个点。在多层导航网格上，用 `[x, y, height]` 或 `height` 键指明在哪一层。',
};

export const ENGLISH = {
  page: 'docs/reference/brain-reference.md',
  headings: { brain: 'The brain', nodes: 'Nodes', parts: 'Parts', values: 'Values' },
  columns: ['Field', 'Type', 'Meaning'],
  node: 'node',
  or: ' or ',
  listOf: (type) => `list of ${type}`,
  byName: (type) => `${type} by name`,
  describe: (english) => english,
};

export const CHINESE = {
  page: 'docs/zh/reference/brain-reference.md',
  headings: { brain: '大脑', nodes: '节点', parts: '组成部分', values: '值' },
  columns: ['字段', '类型', '含义'],
  node: '节点',
  or: ' 或 ',
  listOf: (type) => `列表：${type}`,
  byName: (type) => `以名字为键：${type}`,
  describe: (english, owner, field) =>
    (field === undefined
      ? (CHINESE_HELP.get(owner) ?? CHINESE_TYPES[owner])
      : (CHINESE_HELP.get(`${owner}.${field}`) ?? CHINESE_HELP.get(`.${field}`))) ?? english,
};
