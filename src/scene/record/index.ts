export { recordScene, type RecordOptions } from './record-scene.js';
