// Classifies images with a model of `distill export --target onnx`, and prints one JSON object for each.
//
// node predict.js MODEL IMAGE...

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";

process.env.ORT_DISABLE_TELEMETRY = "1"; // must be set before ONNX Runtime loads
const { InferenceSession, Tensor } = await import("onnxruntime-node");

// Converts a manifest's `crop`, in pixels or in fractions of the image, to a region within `width` x `height`.
function toRegion(crop, { width, height }) {
  const isFraction = crop.every((edge) => edge <= 1);
  const [left, top, right, bottom] = crop.map((edge, index) => {
    const limit = index % 2 ? height : width;
    return Math.min(Math.max(Math.round(isFraction ? edge * limit : edge), 0), limit);
  });
  return { left, top, width: right - left, height: bottom - top };
}

// Returns the graph's input for the file `path`: upright sRGB, cropped, and resized.
async function readPixels(path, { size, crop }) {
  const [inputHeight, inputWidth] = Array.isArray(size) ? size : [size, size];
  const image = sharp(path, { autoOrient: true });
  if (crop) image.extract(toRegion(crop, (await image.metadata()).autoOrient));
  image.resize(inputWidth, inputHeight, { fit: "fill", kernel: "cubic" }).flatten({ background: "white" }).toColorspace("srgb");
  return new Tensor("uint8", await image.raw().toBuffer(), [1, inputHeight, inputWidth, 3]);
}

const [modelDirectory, ...imagePaths] = process.argv.slice(2);
const { classes, preprocessing } = JSON.parse(await readFile(join(modelDirectory, "manifest.json"), "utf8"));
const session = await InferenceSession.create(join(modelDirectory, "model.onnx"));

for (const path of imagePaths) {
  const { label, score } = await session.run({ pixels: await readPixels(path, preprocessing) });
  console.log(JSON.stringify({ path, label: classes[Number(label.data[0])] ?? null, score: score.data[0] }));
}
