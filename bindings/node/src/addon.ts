// The types of the C++ side, in ../addon.

import { createRequire } from 'node:module';
import type { Vector3Like } from 'three';

export interface FloatAttribute {
  name: string;
  array: Float32Array;
  size: number;
  stride: number;
  offset: number;
}

/** `wire` is every edge of every triangle. */
export type Topology = 'triangles' | 'wire' | 'segments' | 'strip' | 'loop' | 'points';

export interface GeometrySource {
  topology: Topology;
  /** The range that is drawn: of the index if there is one, else of the vertices. */
  start: number;
  count: number;
  index: Uint32Array | undefined;
  vertexCount: number;
  position: FloatAttribute | undefined;
  normal: FloatAttribute | undefined;
  uv: FloatAttribute | undefined;
  color: FloatAttribute | undefined;
  skinIndex: FloatAttribute | undefined;
  skinWeight: FloatAttribute | undefined;
  morphPositions: FloatAttribute[];
  morphNormals: FloatAttribute[];
  morphsAreRelative: boolean;
}

export interface TextureSource {
  data: Uint8Array | Float32Array;
  width: number;
  height: number;
  channels: number;
  srgb: boolean;
  flipY: boolean;
}

export interface MapSource {
  texture: number;
  wrapU: number;
  wrapV: number;
  nearest: boolean;
  matrix: number[];
}

export interface CameraSource {
  view: number[];
  projection: number[];
  depthFromZero: boolean;
  reversedDepth: boolean;
}

/** Colours are 0xRRGGBB, and angles are in radians. */
export type LightSource = { color: number; intensity: number } & (
  | { type: 'ambient' }
  | { type: 'hemisphere'; ground: number; up: Vector3Like }
  | { type: 'directional'; toward: Vector3Like }
  | { type: 'point'; position: Vector3Like; range: number }
  | { type: 'spot'; position: Vector3Like; range: number; direction: Vector3Like; inner: number; outer: number }
);

/** What only some objects have. */
export interface Extra {
  morphWeights?: number[];
  /** Matrices from the geometry's space to the object's. */
  joints?: Float32Array;
  instances?: Float32Array;
  tints?: Float32Array;
}

/** A scene at one moment. Positions are relative to the camera, so floats hold them far from the origin too. */
export interface Snapshot {
  camera: CameraSource;
  /** Unset if the scene has none, not even hidden ones. */
  lights: LightSource[] | undefined;
  maps: MapSource[];
  extras: Extra[];
  /** Laid out as ../addon/records.hpp says. */
  materials: Float32Array;
  draws: Float32Array;
}

/** Options whose types have been checked, with colours as 0xRRGGBB. */
export type Settings = Record<string, unknown>;

/** Four numbers a cell: code point, brightness, colour and background, with -1 for the terminal's own. */
export interface PackedFrame {
  width: number;
  height: number;
  cells: Float32Array;
}

interface Addon {
  modes: string[];
  /** Throws if the settings ask for more than the terminal has. */
  checkTerminal(settings: Settings, unicode: boolean, trueColor: boolean): void;
  addMesh(source: GeometrySource): number;
  removeMesh(mesh: number): void;
  addTexture(source: TextureSource): number;
  removeTexture(texture: number): void;
  held(): { meshes: number; textures: number };
  renderText(snapshot: Snapshot, settings: Settings): string;
  renderCells(snapshot: Snapshot, settings: Settings): PackedFrame;
}

export const addon = createRequire(import.meta.url)(`./${process.platform}-${process.arch}/diorama.node`) as Addon;
