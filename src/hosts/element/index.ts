/** Importing this defines `<astir-scene>`. On a server it does nothing. */
import { AstirSceneElement } from './scene-element.js';

declare global {
  interface HTMLElementTagNameMap {
    'astir-scene': AstirSceneElement;
  }
}

if (typeof customElements === 'object' && !customElements.get('astir-scene')) {
  customElements.define('astir-scene', AstirSceneElement);
}

export { AstirSceneElement };
