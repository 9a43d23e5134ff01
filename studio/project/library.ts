import { digest } from '../../src/core/math/hash.js';
import { Emitter } from '../ui/emitter.js';
import { notify } from '../ui/notice.js';
import { readFromDisk } from './disk.js';
import { GALLERY_ADDRESS, type GalleryList } from './gallery-list.js';
import type { Parcel } from './link.js';
import { stemOf, type Project } from './project.js';
import { forgetProject, keepProject, readProjects } from './store.js';

/** Every scene that can be opened: the one on disk, this browser's own, and the gallery's. */
export class Library {
  readonly changed: Emitter = new Emitter();
  /** The paths of the gallery's files. */
  readonly assets: readonly string[];
  /** There is a scene on disk, but the page was opened without its token. */
  readonly isLocked: boolean;
  #projects: readonly Project[];

  private constructor(projects: readonly Project[], assets: readonly string[], isLocked: boolean) {
    this.isLocked = isLocked;
    this.#projects = projects;
    this.assets = assets;
  }

  static async load(): Promise<Library> {
    const [gallery, disk, own] = await Promise.all([
      fetch(GALLERY_ADDRESS).then((response) => response.json() as Promise<GalleryList>),
      readFromDisk(),
      readProjects(),
    ]);
    const examples = gallery.examples.map((example): Project => ({
      ...example,
      id: encodeURIComponent(stemOf(example.name)),
      home: 'gallery',
      files: new Map(),
    }));
    const projects = [...(typeof disk === 'object' ? [disk] : []), ...own, ...examples];
    return new Library(projects, gallery.assets, disk === 'locked');
  }

  get projects(): readonly Project[] {
    return this.#projects;
  }

  get disk(): Project | undefined {
    return this.#projects.find(({ home }) => home === 'disk');
  }

  /** The scene with this id, or else the one that the studio opens on. */
  find(id: string): Project {
    return (
      this.#projects.find((project) => project.id === id) ??
      this.#projects.filter(({ home }) => home !== 'browser')[0]
    );
  }

  /** Takes in a dropped or shared scene. The same one twice is kept once. */
  async add({ name, text, files }: Parcel): Promise<Project> {
    const id = `own=${digest(JSON.stringify([name, text, ...files.keys()]))}`;
    const project: Project = { id, home: 'browser', name, text, files };
    await this.put(project);
    return project;
  }

  async put(project: Project): Promise<void> {
    const known = this.#projects.some(({ id }) => id === project.id);
    this.#projects = known
      ? this.#projects.map((other) => (other.id === project.id ? project : other))
      : [project, ...this.#projects];
    this.changed.emit();
    if (project.home === 'browser' && !(await keepProject(project))) {
      notify('This browser will not keep the scene, so save it before you leave.');
    }
  }

  async remove(project: Project): Promise<void> {
    this.#projects = this.#projects.filter(({ id }) => id !== project.id);
    this.changed.emit();
    await forgetProject(project);
  }
}
