// Draws `job` (see ganesh.cpp) with Chromium's 2D canvas, and logs the times and the last picture.
const makeContext = () => new OffscreenCanvas(job.width, job.height).getContext("2d", {willReadFrequently: false});
const context = makeContext();

function styleOf(paint) {
    if (!paint.stops) {
        return paint;
    }
    const gradient =
        paint.radial ? context.createRadialGradient(...paint.radial) : context.createLinearGradient(...paint.linear);
    paint.stops.forEach((stop) => gradient.addColorStop(...stop));
    return gradient;
}

// The calls of a frame, each a function of its number. State is set only where it changes. A canvas has no layers, so
// each depth has a canvas of its own.
function compile(steps) {
    const calls = [];
    const layers = [{context, states: [{}]}];
    let depth = 0;
    for (const {verb, path: outline, transform, rule, opacity, paint, dash, pen, areas} of steps) {
        depth += {beginLayer: 1, endLayer: -1}[verb] ?? 0;
        layers[depth] ??= {context: makeContext(), states: [{}]};
        const {context: target, states} = layers[depth];
        const set = (name, value, call) => {
            if (states.at(-1)[name] !== JSON.stringify(value)) {
                states.at(-1)[name] = JSON.stringify(value);
                calls.push(call);
            }
        };
        const path = new Path2D();
        outline.forEach(([method, ...numbers]) => path[method](...numbers));
        const style = styleOf(paint);
        if (areas) {
            set("transform", "none", () => target.resetTransform());
        } else if (outline.length > 0) {
            set("transform", transform, (frame) => {
                target.setTransform(...job.views[frame]);
                target.transform(...transform);
            });
        }
        if (verb === "fill") {
            set("fillStyle", paint, () => { target.fillStyle = style; });
            calls.push(() => target.fill(path, rule));
        } else if (verb === "stroke") {
            set("pen", pen, () => Object.assign(target, pen));
            set("dash", dash, () => target.setLineDash(dash));
            set("strokeStyle", paint, () => { target.strokeStyle = style; });
            calls.push(() => target.stroke(path));
        } else if (verb === "clip") {
            states.push({...states.at(-1)});
            calls.push(() => target.save(), () => target.clip(path, rule));
        } else if (verb === "unclip") {
            states.pop();
            calls.push(() => target.restore());
        } else if (verb === "beginLayer") {
            calls.push((frame) => target.clearRect(...areas[frame]));
        } else {
            const source = layers[depth + 1].context.canvas;
            calls.push((frame) => {
                target.globalAlpha = opacity;
                target.drawImage(source, ...areas[frame], ...areas[frame]);
                target.globalAlpha = 1;
            });
        }
    }
    return calls;
}

function timeFrame(calls, frame) {
    const start = performance.now();
    context.resetTransform();
    context.fillStyle = job.background;
    context.fillRect(0, 0, job.width, job.height);
    for (const call of calls) {
        call(frame);
    }
    context.getImageData(0, 0, 1, 1); // Waits for the device.
    return performance.now() - start;
}

async function run() {
    const calls = compile(job.steps);
    job.steps = null;
    // The browser is still starting when the page loads.
    await new Promise((done) => setTimeout(done, 3000));
    const times = job.views.map((_, frame) => timeFrame(calls, frame));
    const bytes = new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
    const picture = `data:image/png;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
    return {times, picture, version: navigator.userAgent.match(/Chrome\/(\d+)/)[1]};
}

run().catch((error) => ({error: String(error)})).then((result) => console.log(`RESULT ${JSON.stringify(result)} END`));
