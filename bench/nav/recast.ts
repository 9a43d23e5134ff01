/** The parts of recast-navigation in use. Its own types do not resolve under Node's rules. */
interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

interface RecastAgent {
  requestMoveTarget(target: Vector): boolean;
  velocity(): Vector;
}

export interface RecastCrowd {
  addAgent(position: Vector, settings: object): RecastAgent;
  getAgents(): RecastAgent[];
  update(seconds: number): void;
}

interface Recast {
  readonly init: () => Promise<void>;
  readonly Crowd: new (mesh: object, settings: object) => RecastCrowd;
  readonly generateSoloNavMesh: (
    positions: number[],
    indices: number[],
    settings: object,
  ) => { navMesh?: object };
}

export async function loadRecast(): Promise<Recast> {
  const parts = await Promise.all([
    import('recast-navigation'),
    import('recast-navigation/generators'),
  ]);
  const recast = { ...parts[0], ...parts[1] } as unknown as Recast;
  await recast.init();
  return recast;
}
