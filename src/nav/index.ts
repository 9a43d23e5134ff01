export type { Terrain } from './grid/cells.js';
export { createGrid, type FlowField, type Grid, type GridOptions } from './grid/grid.js';
export { readAsciiMap } from './maps/ascii.js';
export type { MapObject, MapRegion, MapTile, NavMap } from './maps/map.js';
export type { LegendEntry, MapOptions } from './maps/options.js';
export type { Navigator, Path, PathOptions, PathStatus, Point2 } from './navigator.js';
export {
  createCrowd,
  type Crowd,
  type CrowdEvent,
  type CrowdPassage,
  type CrowdStatus,
} from './crowd/crowd.js';
export type {
  CrowdAgentChanges,
  CrowdAgentOptions,
  CrowdOptions,
  GoToOptions,
} from './crowd/options.js';
export { readScenario, type ScenarioQuery } from './maps/moving-ai.js';
export { loadMap, readMap } from './maps/read.js';
