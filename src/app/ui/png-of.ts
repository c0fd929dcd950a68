/** Twice the size is sharp on any screen. Browsers refuse a bitmap much past these limits. */
const PNG = { scale: 2, maxSide: 16_000, maxPixels: 120e6 };

/** The SVG must give its width and height. */
export async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  // Not `decode()`, which in Firefox doesn't wait for the icons inside the picture.
  await new Promise((resolve, reject) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", () => reject(new Error("The browser could not draw the picture.")));
  });
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(
    PNG.scale,
    PNG.maxSide / Math.max(width, height),
    Math.sqrt(PNG.maxPixels / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
