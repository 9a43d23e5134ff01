import { loop } from './stage.js';
import { update } from './guards.js';

loop(update);
