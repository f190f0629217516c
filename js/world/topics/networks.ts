// Small neural networks, for Policy nodes and for the game itself.
import * as check from '../../base/check.js';
import * as take from '../../base/take.js';
import * as calls from '../../generated/calls.js';
import { ACTIVATIONS, type Activation } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import { openFile } from '../json.js';

/** More than any network or predictor has. It keeps a false length from using up the core's memory. */
const MAX_NUMBERS = 1 << 20;
const MAX_LAYERS = 16;

/** A fully connected layer. */
export interface NetworkLayer {
  inputs: number;
  outputs: number;
  activation: Activation;
  /** `weights[output * inputs + input]`, as in PyTorch's `Linear`. */
  weights: ArrayLike<number>;
  biases: ArrayLike<number>;
}

/** A weights file. docs/reference/formats.md describes it. */
export interface NetworkFile {
  format: 'miniwits-network';
  version: 1;
  layers: readonly NetworkLayer[];
}

/** Small neural networks. */
export class Networks extends Topic {
  /**
   * Names a network, from a weights file as an object or as JSON text, for the brains defined afterwards. Defining it
   * again replaces it, for running brains too; the numbers of inputs and outputs must stay.
   */
  defineNetwork(name: string, file: NetworkFile | object | string): void {
    const { layers } = openFile<NetworkFile>(file, 'miniwits-network');
    if (!Array.isArray(layers) || layers.length > MAX_LAYERS)
      check.refuse('layers', `an array, from 1 to ${MAX_LAYERS} long`, layers);
    let weights: number[] = [];
    const shapes = Array.from(layers, (layer: NetworkLayer, at) => {
      const path = `layers[${at}]`;
      check.object(path, layer);
      const inputs = check.count(`${path}.inputs`, layer.inputs);
      const outputs = check.count(`${path}.outputs`, layer.outputs);
      if (at > 0 && inputs !== layers[at - 1].outputs)
        check.refuse(`${path}.inputs`, `${layers[at - 1].outputs}, the outputs of the one before`, inputs);
      check.oneOf(`${path}.activation`, layer.activation, ACTIVATIONS);
      weights = weights.concat(
        layerNumbers(`${path}.weights`, layer.weights, inputs * outputs),
        layerNumbers(`${path}.biases`, layer.biases, outputs),
      );
      return { inputs, outputs, activation: layer.activation };
    });
    calls.defineNetwork(this.bridge, name, shapes, weights);
  }

  /** The network's outputs. With `out` it allocates nothing. */
  runNetwork(name: string, inputs: ArrayLike<number>, out?: Float32Array): Float32Array {
    const { core } = this.bridge;
    const outputs = calls.evaluateNetwork(this.bridge, name, inputs);
    if (out === undefined) return take.floats(core, outputs, 1);
    const count = take.lengthOf(core, outputs);
    if (!(check.isList(out) && out.length >= count)) check.refuse('out', `a Float32Array of ${count} or more`, out);
    take.copyFloats(core, outputs, 1, out);
    return out;
  }
}

/** The core would refuse a huge one too, but could not say which. */
function layerNumbers(name: string, values: unknown, length: number): number[] {
  const numbers = Array.from(check.numbers(name, values, MAX_NUMBERS));
  if (numbers.length !== length) check.refuse(`the length of ${name}`, `${length}`, numbers.length);
  const huge = numbers.findIndex((number) => Math.abs(number) > 1e9);
  return huge < 0 ? numbers : check.refuse(`${name}[${huge}]`, 'within 1e9', numbers[huge]);
}
