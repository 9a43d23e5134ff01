import { explainChild, isReady, type Branching, type Node } from './node.js';
import { outlineOf } from './outline.js';

/** Chooses afresh at every thought: the first rule that holds and does not fail. */
export function rules(nodes: readonly Node[]): Node<Branching> {
  return {
    name: 'rules',
    outline: outlineOf('rules', nodes),
    tick(mind, progress) {
      for (let index = 0; index < nodes.length; index++) {
        if (!isReady(nodes[index], mind)) continue;
        // A rule that fails at once must not cost the one below it its progress.
        const child = (progress.index === index && progress.child) || {};
        const status = nodes[index].tick(mind, child);
        if (status === 'failed') {
          if (progress.index === index) progress.child = undefined;
          continue;
        }
        progress.index = index;
        progress.child = child;
        return status;
      }
      return 'failed';
    },
    explain(mind, progress, reasons) {
      nodes.forEach((node, index) => {
        const holds = isReady(node, mind);
        const failed = holds && index < (progress.index ?? 0) ? ', but failed' : '';
        const reason = `rule ${index + 1} ${holds ? 'holds' : 'does not hold'}${failed}`;
        const chosen = index === progress.index;
        reasons.options.push({ name: node.name, score: Number(holds), chosen, reason });
      });
      if (progress.index !== undefined) reasons.trail.push(`rule ${progress.index + 1}`);
      explainChild(nodes)(mind, progress, reasons);
    },
  };
}
