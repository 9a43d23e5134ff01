/** The gallery as the build lists it. Its files lie in this folder of the site. */
export const GALLERY_FOLDER = 'gallery/';
export const GALLERY_ADDRESS = 'gallery.json';
export const SCHEMA_ADDRESS = 'scene.schema.json';

export interface Example {
  /** Such as `dusk.yaml`. Its picture is `dusk.yaml.png`. */
  readonly name: string;
  readonly text: string;
}

export interface GalleryList {
  readonly examples: readonly Example[];
  /** The paths of the files that examples may name. */
  readonly assets: readonly string[];
}
