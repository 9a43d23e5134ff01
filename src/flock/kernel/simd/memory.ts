/** Reads the words that `layout.ts` names. */
export class Heap {
  @inline static int(word: i32): i32 {
    return load<i32>((word as usize) << 2);
  }

  @inline static float(word: i32): f64 {
    return load<f32>((word as usize) << 2) as f64;
  }

  /** One float in all four lanes. */
  @inline static lanes(word: i32): v128 {
    return v128.load32_splat((word as usize) << 2);
  }
}

/** The same, as the files in `shared/` ask for it. */
@global
export class Words {
  @inline int(word: i32): i32 {
    return Heap.int(word);
  }

  @inline float(word: i32): f64 {
    return Heap.float(word);
  }
}

/** Bytes from the start of a thread's working space. */
export enum Scratch {
  Vectors = 0,
  Requests = 768,
  Counts = 1152,
  Radii = 1200,
  Runs = 1280,
  Closest = 1440,
  Candidates = 2560,
  Output = 20_480,
  Objects = 36_864,
}

/** Globals belong to an instance, and so to a thread. */
export class Thread {
  static scratch: usize = 0;
}
