// Unpacks the data that R/report-data.R put into the page.

/**
 * @typedef {object} Column Numbers in single precision, in units of `scale`.
 * @property {Float32Array} values
 * @property {number} scale
 *
 * @typedef {object} Sets Sets of points, one after the other. See `setOf()`.
 * @property {Int32Array} starts
 * @property {Int32Array} members
 *
 * @typedef {object} Layout Places in a box whose longer side is 1; y runs down.
 * @property {Float32Array} x
 * @property {Float32Array} y
 * @property {number} width
 * @property {number} height
 * @property {Int32Array} anchors The points that carry the name of their group, largest first.
 * @property {Int32Array} islands The same for islands.
 * @property {Sets} shapes The points through which each finding's mark is drawn.
 *
 * @typedef {object} Finding
 * @property {string} [letter] Only faults with a mark have one. It is empty but for the largest.
 * @property {string} mark
 * @property {string} coloring The one that shows it.
 *
 * @typedef {object} Embedding
 * @property {string} name
 * @property {Layout | null} layout Null if it was given as distances.
 * @property {Sets} neighbors They number the points by their place in `order`.
 * @property {Int32Array} order
 * @property {number} reference Its place in the report's `neighbors`.
 * @property {boolean} batched Were neighbors sought within batches?
 * @property {Record<string, Column>} scores A flag is 0, 1 or NaN.
 * @property {Record<string, Int32Array>} classes Every point's class in each coloring. For
 *   `island` that is its number, or 0.
 * @property {{ status: string, partner?: number }[]} islands From island 1.
 * @property {Finding[]} findings
 * @property {string[]} verdicts That on each feature, whose coloring is `feature1` and so on.
 * @property {Sets} concerned The points of each finding; none if it concerns all.
 *
 * @typedef {object} Coloring
 * @property {string[]} colors
 * @property {string[]} labels
 * @property {boolean} ordered Are later classes drawn on top?
 * @property {Int32Array | null} classes If they are the same on every map.
 *
 * @typedef {object} Report A point is an index into `rows`.
 * @property {number} k
 * @property {Int32Array} rows The points' row numbers in the data.
 * @property {Int32Array} sample 0 for a point whose neighbors are not listed, 1 if it was chosen
 *   for that, and 2 if it was drawn at random from the rest.
 * @property {(string | null)[] | null} names
 * @property {Sets[]} neighbors Those in the data, for each reference.
 * @property {Record<string, Coloring>} colorings
 * @property {Embedding[]} embeddings
 * @property {number} opening The embedding to show first: the best, or the repaired one.
 */

/** @param {string} base64 */
function decode(base64) {
  // Browsers have had the faster way since 2025.
  if ("fromBase64" in Uint8Array) return /** @type {any} */ (Uint8Array).fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * @param {string} base64 Compressed bytes.
 * @returns {Promise<Uint8Array>}
 */
async function inflate(base64) {
  const bytes = decode(base64);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Uint8Array} bytes All lowest bytes, then all second bytes, and so on.
 * @returns {Int32Array}
 */
function joinBytes(bytes) {
  const n = bytes.length / 4;
  const words = new Int32Array(n);
  for (let i = 0; i < n; i++) {
    words[i] = bytes[i] | (bytes[n + i] << 8) | (bytes[2 * n + i] << 16) | (bytes[3 * n + i] << 24);
  }
  return words;
}

/** @param {Int32Array} steps Each with its sign in the lowest bit. */
function addUp(steps) {
  for (let i = 0, sum = 0; i < steps.length; i++) {
    steps[i] = sum += (steps[i] >> 1) ^ -(steps[i] & 1);
  }
}

/**
 * Replaces every packed value in a tree by what it holds.
 * @param {any} node
 * @returns {Promise<any>}
 */
async function unpack(node) {
  if (node === null || typeof node !== "object") return node;
  if (!("packed" in node)) {
    await Promise.all(
      Object.keys(node).map(async (key) => {
        node[key] = await unpack(node[key]);
      }),
    );
    return node;
  }
  const bytes = await inflate(node.packed);
  if (node.type === "text") return JSON.parse(new TextDecoder().decode(bytes));
  const words = joinBytes(bytes);
  if (node.type === "steps") addUp(words);
  return node.type === "float" ? new Float32Array(words.buffer) : words;
}

/**
 * @param {string} json
 * @returns {Promise<Report>}
 */
export async function readReport(json) {
  /** @type {Report} */
  const report = await unpack(JSON.parse(json));
  for (const [name, { classes }] of Object.entries(report.colorings)) {
    if (classes) for (const embedding of report.embeddings) embedding.classes[name] = classes;
  }
  return report;
}

/**
 * @param {Sets} sets
 * @param {number} index
 */
export function setOf({ starts, members }, index) {
  return members.subarray(starts[index], starts[index + 1]);
}

/**
 * The points that pass a test.
 * @param {number} count
 * @param {(point: number) => boolean} passes
 */
export function pointsWhere(count, passes) {
  const points = new Int32Array(count);
  let found = 0;
  for (let point = 0; point < count; point++) if (passes(point)) points[found++] = point;
  return points.subarray(0, found);
}

/**
 * @param {Embedding} embedding
 * @param {string} score
 * @param {number} point
 */
export function scoreOf(embedding, score, point) {
  const { values, scale } = embedding.scores[score];
  return values[point] * scale;
}

/**
 * @param {Report} report
 * @param {number} point
 */
export function nameOf(report, point) {
  return report.names?.[point] || `Point ${report.rows[point]}`;
}

/**
 * @param {Report} report
 * @param {"group" | "batch"} coloring
 * @param {number} point
 * @returns {string | undefined} Undefined if the check had none.
 */
export function labelOf(report, coloring, point) {
  return report.colorings[coloring]?.labels[report.embeddings[0].classes[coloring][point]];
}
