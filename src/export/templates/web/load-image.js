async function loadImage(file, isFresh) {
  const url = locate(file, isFresh);
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: url });
  await image.decode().catch(() => Promise.reject(new Error(`${url} cannot be loaded.`)));
  return image;
}
