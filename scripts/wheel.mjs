// npm run wheel: builds everything, and then the Python package.
await import("./build.mjs");
await (await import("./build-wheel.mjs")).buildWheel();
console.log("The wheel is in dist/python/.");
